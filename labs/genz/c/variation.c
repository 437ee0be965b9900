#include "stages.h"

// How far these 2D points are from a line: the smaller eigenvalue of their covariance, divided by
// the sum of both.
double variation(cloud neighbours) {
    // BEGIN SOLUTION
    vector mean = centroid(neighbours);
    matrix spread = diagonal(0, 0, 0);
    for (int i = 0; i < neighbours.count; i++) {
        vector offset = subtract(neighbours.at[i], mean);
        spread = matrix_add(spread, outer(offset, offset));
    }
    eigenpairs found = eigen(spread, 2);
    return found.values[0] / (found.values[0] + found.values[1]);
    // END SOLUTION
}
