#include "stages.h"

// The 3 x 3 matrix W = sum of b a', where a is a source point less the source's centroid, and b is
// its partner less the target's centroid.
matrix correlation(cloud source, cloud target) {
    // BEGIN SOLUTION
    vector source_mean = centroid(source);
    vector target_mean = centroid(target);
    matrix sum = diagonal(0, 0, 0);
    for (int i = 0; i < source.count; i++) {
        sum = matrix_add(
            sum, outer(subtract(target.at[i], target_mean), subtract(source.at[i], source_mean)));
    }
    return sum;
    // END SOLUTION
}
