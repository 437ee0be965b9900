#include "stages.h"

// For each target point 1 if it is planar, and 0 if not. Its neighbours are all target points
// closer than the radius, itself included. It is planar if there are at least 5, and their
// variation is below the limit.
indices classify(cloud target, double radius, double limit) {
    // BEGIN SOLUTION
    indices planar = new_indices(target.count);
    cloud neighbours = new_cloud(target.count);
    for (int i = 0; i < target.count; i++) {
        neighbours.count = 0;
        for (int j = 0; j < target.count; j++) {
            if (length(subtract(target.at[j], target.at[i])) < radius) {
                neighbours.at[neighbours.count++] = target.at[j];
            }
        }
        planar.at[i] = neighbours.count >= 5 && variation(neighbours) < limit;
    }
    return planar;
    // END SOLUTION
}
