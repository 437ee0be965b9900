// The ICP loop. docs/loop.md walks through it beside the equations.
#include "core/run.h"

// Pairs the points at the current pose, and sums up what the pairs ask for.
static void measure(icp_run *run) {
    icp_match(run);  // each source point finds its nearest target point
    icp_reject(run); // pairs that are too far apart drop out
    if (run->settings.degeneracy == ICP_SNAP) {
        icp_find_weak_directions(run);
    }
    icp_weigh(run); // the rest enter the equations, each with its method's weight matrix
    if (run->settings.degeneracy == ICP_XICP) {
        icp_classify_directions(run);
    }
}

// The motion that makes the current pairs fit best.
static icp_pose solve(const icp_run *run) {
    if (run->state.rmse == 0) {
        return icp_pose_identity();
    }
    return uses_closed_form(&run->settings) ? icp_fit_closed_form(run) : icp_gauss_newton_step(run);
}

static icp_stop reason_to_stop(const icp_run *run, bool settled) {
    if (run->sums.pulling < 3) {
        return ICP_TOO_FEW_PAIRS;
    }
    if (settled) {
        return ICP_CONVERGED;
    }
    return run->state.iterations < run->settings.max_iterations ? ICP_RUNNING : ICP_MAX_ITERATIONS;
}

void icp_run_restart(icp_run *run, icp_pose init) {
    run->init = init;
    run->state = (icp_state){.pose = init, .pairs = run->pairs};
    run->stage = 0;
    run->stage_iterations = 0;
    measure(run);
    run->state.stop = reason_to_stop(run, false);
}

bool icp_run_step(icp_run *run) {
    icp_state *state = &run->state;
    if (state->stop != ICP_RUNNING) {
        return false;
    }
    icp_pose next = icp_hold_locked_axes(run, icp_pose_compose(solve(run), state->pose));
    next.rotation = icp_rotation_repair(next.rotation); // or rounding would add up
    bool settled = icp_settled(run, next);

    state->pose = next;
    state->iterations++;
    measure(run);
    state->stop = reason_to_stop(run, settled);
    return true;
}
