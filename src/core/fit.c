// Point-to-point in closed form.
#include "core/fit.h"

#include "core/algebra.h"
#include "core/run.h"

static icp_matrix shortest_turn(icp_vector from, icp_vector to) {
    icp_vector axis = cross(from, to);
    double angle = atan2(length(axis), dot(from, to));
    axis = length(axis) > 1e-12 ? unit(axis) : any_perpendicular(from);
    return icp_rotation_from_vector(times(angle, axis));
}

static icp_matrix best_rotation_2d(icp_matrix correlation, double negligible) {
    double sine = correlation.y.x - correlation.x.y;
    double cosine = correlation.x.x + correlation.y.y;
    double angle = fabs(sine) + fabs(cosine) > negligible ? atan2(sine, cosine) : 0;
    return icp_rotation_from_vector((icp_vector){0, 0, angle});
}

// With correlation = U S V', the rotation is U diag(1, 1, det(U V')) V'. Without the determinant
// it could be a mirror image.
static icp_matrix best_rotation_3d(icp_matrix correlation, double negligible) {
    square matrix = icp_square_from_matrix(correlation, 3);
    decomposition svd = icp_singular_values(&matrix);
    if (!(svd.value[0] > negligible)) {
        return diagonal(1); // one side is a single point: nothing says how to turn
    }
    icp_matrix u = {first_half(svd.left[0]), first_half(svd.left[1]), first_half(svd.left[2])};
    icp_matrix v = {first_half(svd.right[0]), first_half(svd.right[1]), first_half(svd.right[2])};
    double mirror = determinant(u) * determinant(v) < 0 ? -1 : 1;
    if (svd.value[1] + mirror * svd.value[2] <= negligible) {
        return shortest_turn(v.x, u.x); // as on a line: nothing says how to turn about it
    }
    // Completing both frames as right-handed is the determinant correction. It also works for
    // points in a plane, where the third column of U is missing.
    u.z = cross(u.x, u.y);
    v.z = cross(v.x, v.y);
    return multiply(transpose(u), v);
}

icp_matrix icp_best_rotation(icp_matrix correlation, int dimension, double negligible) {
    return dimension == 2 ? best_rotation_2d(correlation, negligible)
                          : best_rotation_3d(correlation, negligible);
}

icp_pose icp_fit_closed_form(const icp_run *run) {
    const equation_sums *sums = &run->sums;
    icp_vector mean_a = times(1 / sums->weight, sums->a);
    icp_vector mean_b = times(1 / sums->weight, sums->b);
    icp_matrix correlation = matrix_add(sums->ba, outer(times(-1, sums->b), mean_a));
    double spread = sums->squares - dot(sums->a, mean_a) - dot(sums->b, mean_b);
    double negligible = UNDETERMINED * spread + 1e-13 * sums->squares; // the second is rounding
    icp_matrix rotation = icp_best_rotation(correlation, run->source->cloud.dimension, negligible);

    // Turn about the source's centroid, and move that onto the target's.
    return icp_pose_about(add(run->centre, mean_a), rotation, subtract(mean_b, mean_a));
}
