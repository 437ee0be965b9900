#include "stages.h"

// BEGIN SOLUTION
static void add_row(equations *sums, vector point, vector partner, vector along, double weight) {
    vector row = {along.x, along.y, cross(point, along).z};
    sums->H = matrix_add(sums->H, outer(times(weight, row), row));
    sums->g = add(sums->g, times(weight * dot(along, subtract(point, partner)), row));
}

// END SOLUTION
// H and g of GenZ-ICP's step (x, y, angle). A planar pair adds its point-to-plane terms times
// alpha, and any other its point-to-point terms times 1 - alpha. All four lists have one entry per
// pair.
equations blend(cloud points, cloud partners, cloud normals, indices planar, double alpha) {
    // BEGIN SOLUTION
    equations sums = {diagonal(0, 0, 0), {0, 0, 0}};
    for (int i = 0; i < points.count; i++) {
        if (planar.at[i]) {
            add_row(&sums, points.at[i], partners.at[i], normals.at[i], alpha);
        } else { // a distance is measured along x and along y
            add_row(&sums, points.at[i], partners.at[i], (vector){1, 0, 0}, 1 - alpha);
            add_row(&sums, points.at[i], partners.at[i], (vector){0, 1, 0}, 1 - alpha);
        }
    }
    return sums;
    // END SOLUTION
}
