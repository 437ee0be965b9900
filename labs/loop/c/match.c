#include "stages.h"

// For each point, the index of the nearest target point.
indices match(cloud points, cloud target) {
    // BEGIN SOLUTION
    indices partners = new_indices(points.count);
    for (int i = 0; i < points.count; i++) {
        double least = INFINITY;
        for (int j = 0; j < target.count; j++) {
            double distance = length(subtract(points.at[i], target.at[j]));
            if (distance < least) {
                least = distance;
                partners.at[i] = j;
            }
        }
    }
    return partners;
    // END SOLUTION
}
