// Rigid motions.
#include "core/algebra.h"

#include <stdlib.h>

icp_pose icp_pose_identity(void) {
    return (icp_pose){diagonal(1), {0, 0, 0}};
}

icp_pose icp_pose_inverse(icp_pose pose) {
    icp_matrix back = transpose(pose.rotation);
    return (icp_pose){back, times(-1, apply(back, pose.translation))};
}

icp_pose icp_pose_compose(icp_pose second, icp_pose first) {
    return (icp_pose){multiply(second.rotation, first.rotation),
                      transform(second, first.translation)};
}

icp_vector icp_pose_apply(icp_pose pose, icp_vector point) {
    return transform(pose, point);
}

icp_pose icp_pose_about(icp_vector centre, icp_matrix rotation, icp_vector shift) {
    return (icp_pose){rotation, add(subtract(centre, apply(rotation, centre)), shift)};
}

// Rodrigues' formula, written so that the row of a coordinate axis stays exact: 2D keeps z = 0.
icp_matrix icp_rotation_from_vector(icp_vector turn) {
    double angle = length(turn);
    if (angle == 0) {
        return diagonal(1);
    }
    icp_vector a = {turn.x / angle, turn.y / angle, turn.z / angle};
    icp_matrix along = outer(a, a);
    icp_matrix across = matrix_add(diagonal(1), matrix_times(-1, along));
    icp_matrix skew = {{0, -a.z, a.y}, {a.z, 0, -a.x}, {-a.y, a.x, 0}};
    return matrix_add(along,
                      matrix_add(matrix_times(cos(angle), across), matrix_times(sin(angle), skew)));
}

// The skew part holds the axis times the sine. Near a half turn that vanishes, and the axis is
// taken from the symmetric part.
icp_vector icp_rotation_to_vector(icp_matrix rotation) {
    icp_matrix r = rotation;
    icp_vector axis = {r.z.y - r.y.z, r.x.z - r.z.x, r.y.x - r.x.y};
    double angle = icp_rotation_difference(r, diagonal(1));
    if (angle > 3) {
        icp_matrix along = matrix_add(matrix_add(r, transpose(r)), diagonal(-2 * cos(angle)));
        icp_vector row = along.x.x > along.y.y ? along.x : along.y;
        row = along.z.z > fmax(along.x.x, along.y.y) ? along.z : row;
        axis = times(copysign(1, dot(row, axis)), row);
    }
    return times(angle, unit(axis));
}

// Where a unit of speed along each axis leads while the mover makes this turn.
static icp_matrix arc_of(icp_vector turn) {
    double angle = length(turn);
    double chord = angle > 0 ? sin(angle / 2) / (angle / 2) : 1;
    icp_matrix along = outer(unit(turn), unit(turn));
    icp_matrix halfway = icp_rotation_from_vector(times(0.5, turn));
    return matrix_add(matrix_times(chord, halfway), matrix_times(1 - chord, along));
}

icp_pose icp_pose_share(icp_pose motion, double share) {
    icp_vector turn = icp_rotation_to_vector(motion.rotation);
    icp_vector speed = apply(inverse(arc_of(turn)), motion.translation);
    turn = times(share, turn);
    return (icp_pose){icp_rotation_from_vector(turn), apply(arc_of(turn), times(share, speed))};
}

void icp_trajectory_free(icp_trajectory *trajectory) {
    free(trajectory->poses);
    free(trajectory->times);
    *trajectory = (icp_trajectory){0};
}

icp_matrix icp_rotation_from_angles(icp_vector angles) {
    icp_matrix roll = icp_rotation_from_vector((icp_vector){angles.x, 0, 0});
    icp_matrix pitch = icp_rotation_from_vector((icp_vector){0, angles.y, 0});
    icp_matrix yaw = icp_rotation_from_vector((icp_vector){0, 0, angles.z});
    return multiply(yaw, multiply(pitch, roll));
}

icp_vector icp_rotation_to_angles(icp_matrix rotation) {
    double yaw = atan2(rotation.y.x, rotation.x.x);
    // Undoing the yaw first keeps the three angles consistent even at a pitch of 90 degrees.
    icp_matrix rest = multiply(icp_rotation_from_vector((icp_vector){0, 0, -yaw}), rotation);
    return (icp_vector){atan2(-rest.y.z, rest.y.y), atan2(-rest.z.x, rest.x.x), yaw};
}

// atan2 is accurate at every angle; the usual acos of the trace loses half the digits near 0.
double icp_rotation_difference(icp_matrix first, icp_matrix second) {
    icp_matrix turn = multiply(first, transpose(second));
    icp_vector axis = {turn.z.y - turn.y.z, turn.x.z - turn.z.x, turn.y.x - turn.x.y};
    return atan2(length(axis), trace_of(turn) - 1);
}

// A rotation equals its inverse transposed, and averaging the two squares the error. A matrix that
// is right to rounding is returned as it is, so that a saved pose reads back bit for bit.
icp_matrix icp_rotation_repair(icp_matrix almost) {
    for (int round = 0; round < 20; round++) {
        icp_matrix error = matrix_add(multiply(almost, transpose(almost)), diagonal(-1));
        if (length(error.x) + length(error.y) + length(error.z) < 1e-14) {
            break;
        }
        almost = matrix_times(0.5, matrix_add(almost, transpose(inverse(almost))));
    }
    return almost;
}
