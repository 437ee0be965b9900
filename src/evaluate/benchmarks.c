// KITTI's relative error, the HILTI 2022 score, and the relations of Kuemmerle et al. (2009).
#include "core/algebra.h"
#include "evaluate/evaluate.h"

#include <stdlib.h>

// ---- KITTI -------------------------------------------------------------------------------------

enum { KITTI_STRIDE = 10, KITTI_SHORTEST = 100, KITTI_LENGTHS = 8 };

// A segment ends at the first pose that is further along than its length. `ends` only advance.
static void add_segments_from(size_t start, const matches *paired, const double *lengths,
                              size_t ends[KITTI_LENGTHS], kitti_error *sums) {
    for (int i = 0; i < KITTI_LENGTHS; i++) {
        double span = KITTI_SHORTEST * (i + 1);
        while (ends[i] < paired->count && lengths[ends[i]] <= lengths[start] + span) {
            ends[i]++;
        }
        size_t end = ends[i];
        if (end == paired->count) {
            return;
        }
        icp_pose estimated = motion_between(estimate_at(paired, start), estimate_at(paired, end));
        icp_pose actual = motion_between(truth_at(paired, start), truth_at(paired, end));
        sums->translation += distance_between(estimated.translation, actual.translation) / span;
        sums->rotation += icp_rotation_difference(estimated.rotation, actual.rotation) / span;
        sums->segments++;
    }
}

bool kitti_relative_error(const matches *paired, kitti_error *drift) {
    *drift = (kitti_error){0};
    double *lengths = path_lengths(paired, true);
    if (lengths == NULL) {
        return false;
    }
    size_t ends[KITTI_LENGTHS] = {0};
    for (size_t start = 0; start < paired->count; start += KITTI_STRIDE) {
        add_segments_from(start, paired, lengths, ends, drift);
    }
    free(lengths);
    double share = drift->segments > 0 ? 1 / (double)drift->segments : NAN;
    drift->translation *= share;
    drift->rotation *= share;
    return true;
}

// ---- HILTI -------------------------------------------------------------------------------------

// On a straight path the fit leaves the turn about the line open, but no distance depends on it.
hilti_score score_hilti(const matches *paired) {
    static const double LIMITS[HILTI_BANDS] = {0.01, 0.03, 0.06, 0.1};
    static const double POINTS[HILTI_BANDS] = {10, 6, 3, 1};
    similarity alignment = fit_paths(paired).rigid;
    hilti_score found = {0};
    double points = 0;
    for (size_t i = 0; i < paired->count; i++) {
        double error = position_error(paired, &alignment, i);
        for (int band = 0; band < HILTI_BANDS; band++) {
            if (error < LIMITS[band]) {
                found.within[band]++;
                points += POINTS[band];
                break;
            }
        }
    }
    found.score = 10 * points / (double)paired->truth->count;
    return found;
}

// ---- Relations ---------------------------------------------------------------------------------

typedef struct {
    icp_pose pose;
    bool found;
    double gap; // between the poses on either side; 0 if one is within the tolerance
} pose_in_time;

static icp_pose interpolate(const icp_pose *from, const icp_pose *to, double share) {
    icp_vector turn = icp_rotation_to_vector(motion_between(from, to).rotation);
    icp_vector shift = subtract(to->translation, from->translation);
    return (icp_pose){multiply(from->rotation, icp_rotation_from_vector(times(share, turn))),
                      add(from->translation, times(share, shift))};
}

static pose_in_time pose_at(const icp_pose *poses, timeline *line, double time, double tolerance) {
    stamp before;
    stamp after;
    stamps_around(line, time, &before, &after);
    bool near = fmin(fabs(time - before.time), fabs(after.time - time)) <= tolerance;
    if (before.row == after.row) {
        return (pose_in_time){poses[before.row], near, 0};
    }
    double gap = after.time - before.time;
    icp_pose between =
        interpolate(&poses[before.row], &poses[after.row], (time - before.time) / gap);
    return (pose_in_time){between, true, near ? 0 : gap};
}

bool compare_relations(const icp_trajectory *estimate, const icp_trajectory *relations,
                       const double *end_times, double tolerance, relation_errors *found) {
    *found = (relation_errors){0};
    timeline line;
    if (!reserve_errors(relations->count, &found->errors) ||
        !make_timeline(estimate->times, estimate->count, &line)) {
        return false;
    }
    for (size_t i = 0; i < relations->count; i++) {
        pose_in_time start = pose_at(estimate->poses, &line, relations->times[i], tolerance);
        pose_in_time end = pose_at(estimate->poses, &line, end_times[i], tolerance);
        if (start.found && end.found) {
            // Cartographer's order, (P1^-1 P2) D^-1, compares the inverses of the two motions.
            add_error(&found->errors, i, motion_between(&end.pose, &start.pose),
                      icp_pose_inverse(relations->poses[i]));
            found->interpolated += start.gap > 0 || end.gap > 0;
            found->widest_gap = fmax(found->widest_gap, fmax(start.gap, end.gap));
        }
    }
    free(line.stamps);
    return true;
}
