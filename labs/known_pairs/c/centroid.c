#include "stages.h"

// The mean of the points, in 2D or 3D.
vector centroid(cloud points) {
    // BEGIN SOLUTION
    vector sum = {0, 0, 0};
    for (int i = 0; i < points.count; i++) {
        sum = add(sum, points.at[i]);
    }
    return times(1.0 / points.count, sum);
    // END SOLUTION
}
