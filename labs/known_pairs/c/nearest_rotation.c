#include "stages.h"

// The rotation that is nearest to the 3 x 3 matrix W. Its determinant is +1: it never mirrors.
matrix nearest_rotation(matrix W) {
    // BEGIN SOLUTION
    singular_values parts = svd(W);
    double mirror = determinant(parts.U) * determinant(parts.V) < 0 ? -1 : 1;
    return multiply(parts.U, multiply(diagonal(1, 1, mirror), transpose(parts.V)));
    // END SOLUTION
}
