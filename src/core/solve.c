// The Gauss-Newton step: solve H step = -g, but only along the directions that may move and that
// the pairs determine.
#include "core/algebra.h"
#include "core/run.h"

square icp_hessian(const normal_equations *sums) {
    icp_matrix turn_shift = transpose(sums->shift_turn);
    return (square){ICP_AXES,
                    {make_twist(sums->shift_shift.x, sums->shift_turn.x),
                     make_twist(sums->shift_shift.y, sums->shift_turn.y),
                     make_twist(sums->shift_shift.z, sums->shift_turn.z),
                     make_twist(turn_shift.x, sums->turn_turn.x),
                     make_twist(turn_shift.y, sums->turn_turn.y),
                     make_twist(turn_shift.z, sums->turn_turn.z)}};
}

// Each eigenvector of H is a problem in one unknown. Those with too small an eigenvalue are left
// alone, so the pose stays as it was along them.
twist icp_solve_determined(const square *hessian, twist gradient, double smallest_eigenvalue) {
    decomposition eigen = icp_singular_values(hessian);
    twist step = {{0}};
    for (int i = 0; i < hessian->size && eigen.value[i] > smallest_eigenvalue; i++) {
        step =
            twist_add(step, -twist_dot(eigen.right[i], gradient) / eigen.value[i], eigen.right[i]);
    }
    return step;
}

// The prior is one more term of the cost: the motion since the start, squared.
static void add_prior(const icp_run *run, square *hessian, twist *gradient) {
    icp_pose since = icp_pose_compose(run->state.pose, icp_pose_inverse(run->init));
    twist motion = make_twist(subtract(transform(since, run->centre), run->centre),
                              times(run->radius, icp_rotation_to_vector(since.rotation)));
    *gradient = twist_add(*gradient, run->settings.prior, motion);
    for (int axis = 0; axis < ICP_AXES; axis++) {
        hessian->row[axis].at[axis] += run->settings.prior;
    }
}

static twist solve_step(const icp_run *run) {
    square hessian = icp_hessian(&run->sums.equations);
    twist gradient = make_twist(run->sums.equations.force, run->sums.equations.torque);
    if (run->settings.prior > 0) {
        add_prior(run, &hessian, &gradient);
    }
    constraints held = icp_locked_motions(run);
    for (int i = 0; i < run->xicp.count; i++) {
        icp_add_constraint(&held, run->xicp.rows[i], run->xicp.values[i]);
    }
    twist required = {{0}};
    for (int i = 0; i < held.count; i++) {
        required = twist_add(required, held.values[i], held.rows[i]);
    }

    double smallest = UNDETERMINED * trace_of(run->sums.equations.shift_shift);
    if (run->settings.degeneracy == ICP_REMAP) { // Zhang's solution remapping is a higher bar
        smallest = fmax(smallest, run->settings.remap_threshold * run->sums.weight);
    }
    gradient = twist_add(gradient, 1, square_apply(&hessian, required));
    square restricted = icp_restrict(&hessian, &held);
    return twist_add(required, 1, icp_solve_determined(&restricted, gradient, smallest));
}

icp_pose icp_gauss_newton_step(const icp_run *run) {
    twist step = solve_step(run);
    icp_vector shift = first_half(step);
    icp_vector turn = times(1 / run->radius, second_half(step));
    if (run->settings.method == ICP_SYMMETRIC) {
        // Rusinkiewicz's update turns half of the way, shifts, and turns the rest.
        double half_angle = atan(length(turn) / 2);
        icp_matrix half_turn = icp_rotation_from_vector(times(half_angle, unit(turn)));
        icp_vector axial = times(dot(shift, unit(turn)), unit(turn));
        shift = apply(half_turn, add(axial, times(cos(half_angle), subtract(shift, axial))));
        turn = times(2 * half_angle, unit(turn));
    }
    return icp_pose_about(run->centre, icp_rotation_from_vector(turn), shift);
}
