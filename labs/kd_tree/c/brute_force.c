#include "stages.h"

// For each query, the index of the nearest of the 3D points, found by trying them all.
indices brute_force(cloud points, cloud queries) {
    // BEGIN SOLUTION
    indices found = new_indices(queries.count);
    for (int query = 0; query < queries.count; query++) {
        double best = INFINITY;
        for (int i = 0; i < points.count; i++) {
            vector apart = subtract(points.at[i], queries.at[query]);
            if (dot(apart, apart) < best) {
                best = dot(apart, apart);
                found.at[query] = i;
            }
        }
    }
    return found;
    // END SOLUTION
}
