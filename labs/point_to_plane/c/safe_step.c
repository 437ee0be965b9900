#include "stages.h"

// The step (x, y, angle) that solves H step = -g along every eigenvector of H whose eigenvalue is
// above 0.001 times the largest, and is zero along the others.
vector safe_step(matrix H, vector g) {
    // BEGIN SOLUTION
    eigenpairs found = eigen(H, 3);
    vector step = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        if (found.values[i] > 0.001 * found.values[2]) {
            step =
                subtract(step, times(dot(found.vectors[i], g) / found.values[i], found.vectors[i]));
        }
    }
    return step;
    // END SOLUTION
}
