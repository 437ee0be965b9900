#include "stages.h"

// The larger over the smaller eigenvalue of the translation block of H, its top left 2 x 2.
double condition_number(matrix H) {
    // BEGIN SOLUTION
    eigenpairs found = eigen(H, 2);
    return found.values[1] / found.values[0];
    // END SOLUTION
}
