#include "stages.h"

// H = sum of J'J and g = sum of J'e, over the pairs of points, partners and normals with the same
// index.
equations sum_equations(cloud points, cloud partners, cloud normals) {
    // BEGIN SOLUTION
    equations sums = {diagonal(0, 0, 0), {0, 0, 0}};
    for (int i = 0; i < points.count; i++) {
        linear_residual pair = linearise(points.at[i], partners.at[i], normals.at[i]);
        sums.H = matrix_add(sums.H, outer(pair.jacobian, pair.jacobian));
        sums.g = add(sums.g, times(pair.residual, pair.jacobian));
    }
    return sums;
    // END SOLUTION
}
