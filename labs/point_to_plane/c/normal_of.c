#include "stages.h"

// The unit normal of the line that fits these 2D points best. Either sign will do.
vector normal_of(cloud neighbours) {
    // BEGIN SOLUTION
    vector mean = centroid(neighbours);
    matrix spread = diagonal(0, 0, 0);
    for (int i = 0; i < neighbours.count; i++) {
        vector offset = subtract(neighbours.at[i], mean);
        spread = matrix_add(spread, outer(offset, offset));
    }
    return eigen(spread, 2).vectors[0];
    // END SOLUTION
}
