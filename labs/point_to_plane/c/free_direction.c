#include "stages.h"

// The unit eigenvector (x, y, angle) of the smallest eigenvalue of H, if that is below 0.001 times
// the largest. Otherwise (0, 0, 0): nothing is free. Either sign will do.
vector free_direction(matrix H) {
    // BEGIN SOLUTION
    eigenpairs found = eigen(H, 3);
    return found.values[0] < 0.001 * found.values[2] ? found.vectors[0] : (vector){0, 0, 0};
    // END SOLUTION
}
