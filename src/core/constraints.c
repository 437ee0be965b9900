// Motions that a step may not make: out of the plane in 2D, and along the axes of `lock`.
#include "core/algebra.h"
#include "core/run.h"

enum { OUT_OF_PLANE = 1U << ICP_Z | 1U << ICP_ROLL | 1U << ICP_PITCH };
#define FARTHEST_HELD_ORIGIN 10 // from the source's centre, in its radii

// Gram-Schmidt. A row that the earlier ones already cover is dropped, so those take precedence.
void icp_add_constraint(constraints *set, twist row, double value) {
    double before = twist_dot(row, row);
    for (int i = 0; i < set->count; i++) {
        double overlap = twist_dot(row, set->rows[i]);
        row = twist_add(row, -overlap, set->rows[i]);
        value -= overlap * set->values[i];
    }
    double size = sqrt(twist_dot(row, row));
    if (size * size > 1e-20 * before && set->count < ICP_AXES) {
        set->rows[set->count] = twist_times(1 / size, row);
        set->values[set->count++] = value / size;
    }
}

static twist project(twist a, const constraints *set) {
    for (int i = 0; i < set->count; i++) {
        a = twist_add(a, -twist_dot(a, set->rows[i]), set->rows[i]);
    }
    return a;
}

// P H P, where P removes the constrained motions.
square icp_restrict(const square *hessian, const constraints *set) {
    square result = {.size = hessian->size};
    for (int i = 0; i < hessian->size; i++) {
        twist axis = {{0}};
        axis.at[i] = 1;
        result.row[i] = project(square_apply(hessian, project(axis, set)), set);
    }
    return result;
}

// The source point whose coordinates a lock holds. For the origin these are t itself. But a map's
// origin is far away, and holding it would let the smallest turn carry the data a long way.
static icp_vector held_point(const icp_run *run) {
    icp_extent extent = run->source->extent;
    bool near = length(extent.centre) <= FARTHEST_HELD_ORIGIN * extent.radius;
    return near ? (icp_vector){0, 0, 0} : extent.centre;
}

// How a step changes a coordinate of the held point, or one of the pose's three angles.
static twist change_of_axis(const icp_run *run, int axis) {
    const icp_vector none = {0, 0, 0};
    if (axis < ICP_ROLL) {
        icp_vector held = transform(run->state.pose, held_point(run));
        icp_vector lever = times(1 / run->radius, subtract(held, run->centre));
        return make_twist(axis_vector(axis), cross(lever, axis_vector(axis)));
    }
    // Each angle turns about its own hinge, and changes with any turn across the other two.
    double yaw = icp_rotation_to_angles(run->state.pose.rotation).z;
    icp_vector hinges[] = {
        transpose(run->state.pose.rotation).x, {-sin(yaw), cos(yaw), 0}, {0, 0, 1}};
    return make_twist(none, cross(hinges[(axis + 1) % 3], hinges[(axis + 2) % 3]));
}

constraints icp_locked_motions(const icp_run *run) {
    constraints set = {0};
    for (int axis = 0; axis < ICP_AXES && run->source->cloud.dimension == 2; axis++) {
        if (OUT_OF_PLANE >> axis & 1) {
            set.rows[set.count++].at[axis] = 1;
        }
    }
    for (int axis = ICP_AXES - 1; axis >= 0; axis--) {
        if (run->settings.lock >> axis & 1) {
            icp_add_constraint(&set, change_of_axis(run, axis), 0);
        }
    }
    return set;
}

static icp_vector keep_locked(unsigned lock, icp_vector initial, icp_vector now) {
    return (icp_vector){lock & 1 ? initial.x : now.x, lock & 2 ? initial.y : now.y,
                        lock & 4 ? initial.z : now.z};
}

// The constraints hold for small steps only. This removes what a large one has let slip.
icp_pose icp_hold_locked_axes(const icp_run *run, icp_pose pose) {
    unsigned lock = run->settings.lock;
    if (lock >> ICP_ROLL) {
        icp_vector angles =
            keep_locked(lock >> ICP_ROLL, icp_rotation_to_angles(run->init.rotation),
                        icp_rotation_to_angles(pose.rotation));
        icp_matrix held = icp_rotation_from_angles(angles);
        icp_vector pivot = run->source->extent.centre; // which stays where the step put it
        pose = (icp_pose){held, subtract(transform(pose, pivot), apply(held, pivot))};
    }
    icp_vector point = held_point(run);
    icp_vector restored = subtract(transform(run->init, point), apply(pose.rotation, point));
    pose.translation = keep_locked(lock, restored, pose.translation);
    return pose;
}
