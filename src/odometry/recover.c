// ICP only finds the nearest minimum. When the prediction cannot be relied on, as at the start or
// after a jolt, the scan is registered from several starts and the best fit wins.
#include "odometry/odometry.h"

#define SUSPECT_FIT 0.88 // of the usual one
#define SURE_FIT 0.5     // of the source
#define CLEARLY_BETTER 1.05
#define TURN_STEP (10 * DEGREE)

enum { STEPS = 3 }; // to either side, in heading and along x and y

// Roots, so that a few poles that fit count for something beside all the ground.
static double fit_of(const icp_run *run) {
    square block = icp_square_from_matrix(run->sums.equations.shift_shift, 3);
    decomposition eigen = icp_singular_values(&block);
    return sqrt(eigen.value[0]) + sqrt(eigen.value[1]) + sqrt(eigen.value[2]);
}

// The prediction, moved along x or y, or turned about z.
static icp_pose other_start(const icp_odometry *odometry, int axis, int steps) {
    icp_pose offset = icp_pose_identity();
    if (axis == 2) {
        offset.rotation = icp_rotation_from_vector((icp_vector){0, 0, steps * TURN_STEP});
    } else {
        offset.translation = times(steps * 3 * odometry->resolution, axis_vector(axis));
    }
    return icp_pose_compose(odometry->prediction, offset);
}

static double run_from(icp_run *run, icp_pose start) {
    icp_run_restart(run, start);
    while (icp_run_step(run)) {
    }
    return fit_of(run);
}

static void try_other_starts(icp_odometry *odometry) {
    icp_pose starts[6 * STEPS + 1] = {odometry->pose}; // the first: the sensor may have stopped
    int count = 1;
    for (int steps = 1; steps <= STEPS; steps++) {
        for (int axis = 0; axis < 3; axis++) {
            starts[count++] = other_start(odometry, axis, steps);
            starts[count++] = other_start(odometry, axis, -steps);
        }
    }
    icp_pose best_start = odometry->prediction;
    double best = CLEARLY_BETTER * fit_of(odometry->run);
    for (int i = 0; i < count; i++) {
        double fit = run_from(odometry->run, starts[i]);
        best_start = fit > best ? starts[i] : best_start;
        best = fmax(best, fit);
    }
    run_from(odometry->run, best_start);
}

void icp_recover(icp_odometry *odometry) {
    icp_run *run = odometry->run;
    double per_point = 1 / (double)run->source->cloud.count;
    double fit = trace_of(run->sums.equations.shift_shift) * per_point;
    bool doubtful_start = !odometry->motion_known && (run->weak_count > 0 || fit < SURE_FIT);
    if (doubtful_start || fit < SUSPECT_FIT * odometry->usual_fit) {
        try_other_starts(odometry);
        fit = trace_of(run->sums.equations.shift_shift) * per_point;
    }
    update_usual(&odometry->usual_fit, fit);
}
