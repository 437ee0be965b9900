// When a run has settled, and when a coarse-to-fine run moves on to its next threshold.
#include "core/algebra.h"
#include "core/run.h"

// A run has settled when its step is small. It can also circle for ever among a few poses, as a few
// pairs swap partners, so coming back to any recent pose counts too. Steps are measured at the
// centroid of the pairs: at a far origin the tiniest turn looks like a long shift.
static bool comes_back(icp_run *run, icp_pose next, double shift, double turn) {
    icp_vector point = transform(icp_pose_inverse(run->state.pose), run->centre);
    icp_vector reached = transform(next, point);
    run->visited[run->stage_iterations++ % REMEMBERED_POSES] = run->state.pose;
    for (int i = 0; i < run->stage_iterations && i < REMEMBERED_POSES; i++) {
        if (distance_between(transform(run->visited[i], point), reached) < shift &&
            icp_rotation_difference(run->visited[i].rotation, next.rotation) < turn) {
            return true;
        }
    }
    return false;
}

bool icp_settled(icp_run *run, icp_pose next) {
    const icp_settings *settings = &run->settings;
    if (run->stage == settings->stages - 1) {
        return comes_back(run, next, settings->translation_tolerance, settings->rotation_tolerance);
    }
    // A coarse stage need only bring the pose within reach of the next one, and must leave that
    // one its share of the iterations.
    double rough = settings->thresholds[run->stage + 1] / 100;
    if (comes_back(run, next, rough, rough / run->radius) ||
        run->stage_iterations >= settings->max_iterations / settings->stages) {
        run->stage++;
        run->stage_iterations = 0;
    }
    return false;
}
