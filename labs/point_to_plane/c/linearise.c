#include "stages.h"

// The residual is e = normal . (point - partner), and the Jacobian is its derivative by a small
// step (x, y, angle) that turns the point about the origin and then shifts it.
linear_residual linearise(vector point, vector partner, vector normal) {
    // BEGIN SOLUTION
    vector jacobian = {normal.x, normal.y, cross(point, normal).z};
    return (linear_residual){jacobian, dot(normal, subtract(point, partner))};
    // END SOLUTION
}
