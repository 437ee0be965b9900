// From evidence to a verdict.
#include "core/judge/judge.h"

#include <stdlib.h>

#define LEAST_OVERLAP 0.25
#define MOST_SEEN_THROUGH 0.4 // beside what agrees; furniture that has moved stays below it
#define WIDEST_GAP 0.01       // these two are shares of the clouds' radius
#define SAME_POSE 0.05

static bool fits_as_well(const evidence *rival, const evidence *own) {
    return misfit(rival) < 1.05 * misfit(own) + 0.01;
}

static bool fits_clearly_better(const evidence *rival, const evidence *own) {
    return misfit(rival) < 0.85 * misfit(own) - 0.02;
}

icp_verdict icp_verdict_of(icp_finding finding) {
    switch (finding) {
    case ICP_FREE_MOTION:
        return ICP_DEGENERATE;
    case ICP_EQUAL_RIVAL:
        return ICP_AMBIGUOUS;
    case ICP_NOTHING_WRONG:
        return ICP_TRUSTED;
    default:
        return ICP_MISALIGNED;
    }
}

static void forget_covariance(icp_diagnosis *diagnosis) {
    for (int i = 0; i < ICP_AXES * ICP_AXES; i++) {
        diagnosis->covariance[i / ICP_AXES][i % ICP_AXES] = NAN;
    }
}

static void find(icp_diagnosis *diagnosis, icp_finding finding, bool holds) {
    if (holds && finding < diagnosis->finding) {
        diagnosis->finding = finding;
    }
    if (icp_verdict_of(diagnosis->finding) == ICP_MISALIGNED) {
        forget_covariance(diagnosis); // it describes the scatter about the right minimum only
    }
}

static icp_status measure_target_side(const icp_judge *judge, const icp_state *state,
                                      icp_diagnosis *diagnosis) {
    size_t count = judge->full_target->cloud.count;
    icp_pair *pairs = calloc(count, sizeof *pairs);
    if (pairs == NULL) {
        return ICP_OUT_OF_MEMORY;
    }
    double reach = state->accepted > 0 ? state->threshold : INFINITY;
    icp_scan_find_nearest(judge->full_source, judge->full_target, icp_pose_inverse(state->pose),
                          reach, judge->threads, pairs);
    size_t covered = 0;
    float nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        covered += pairs[i].distance <= state->threshold;
        nearest = pairs[i].distance < nearest ? pairs[i].distance : nearest;
    }
    diagnosis->target_coverage = (double)covered / (double)count;
    diagnosis->nearest_distance = nearest;
    free(pairs);
    return ICP_OK;
}

// How far the matched points are off the surfaces that they settled on. A slide along a surface is
// no gap, so a free direction does not count.
static double gap_to_settled(const icp_judge *judge, icp_pose pose) {
    const sketch *source = &judge->source;
    double squares = 0;
    double total = 0;
    for (size_t i = 0; i < source->cloud.count; i++) {
        const icp_patch *patch = &source->scan->patches[i];
        if (source->pairs[i].weight > 0 && (is_flat(patch) || !judge->surfaces)) {
            icp_vector point = source->cloud.points[i];
            icp_vector shift =
                subtract(transform(pose, point), transform(judge->judged.pose, point));
            double gap = judge->surfaces ? dot(shift, apply(pose.rotation, patch_normal(patch)))
                                         : length(shift);
            squares += source->importance[i] * gap * gap;
            total += source->importance[i];
        }
    }
    return total > 0 ? sqrt(squares / total) : 0;
}

icp_status icp_judge_pose(icp_judge *judge, const icp_state *state, icp_diagnosis *diagnosis) {
    *diagnosis = (icp_diagnosis){.finding = ICP_NOTHING_WRONG, .noise = judge->noise};
    icp_status status = measure_target_side(judge, state, diagnosis);
    status = status ? status : icp_examine(judge, state->pose, &judge->judged);
    if (status != ICP_OK) {
        return status;
    }
    diagnosis->overlap = judge->judged.overlap;
    diagnosis->seen_through = judge->judged.seen_through;
    diagnosis->gap = gap_to_settled(judge, state->pose);
    bool overlapping = diagnosis->overlap >= LEAST_OVERLAP;
    if (overlapping && state->accepted >= 3) {
        icp_find_freedom(judge, judge->judged.pose, diagnosis);
    }
    judge->degenerate = diagnosis->free_count > 0;

    find(diagnosis, ICP_NO_PAIRS, state->accepted < 3);
    find(diagnosis, ICP_OFF_SURFACE,
         overlapping && diagnosis->gap > fmax(WIDEST_GAP * judge->radius, judge->noise / 2));
    find(diagnosis, ICP_LITTLE_OVERLAP, !overlapping);
    find(diagnosis, ICP_SEEN_THROUGH,
         diagnosis->seen_through > MOST_SEEN_THROUGH * (1 - judge->judged.unexplained));
    find(diagnosis, ICP_FREE_MOTION, judge->degenerate);
    return ICP_OK;
}

icp_status icp_judge_prefers(icp_judge *judge, icp_pose other, bool *prefers) {
    evidence found = {0};
    icp_status status = icp_examine(judge, other, &found);
    *prefers = status == ICP_OK && found.overlap >= LEAST_OVERLAP &&
               fits_clearly_better(&found, &judge->judged);
    return status;
}

static icp_status compare_with_rival(icp_judge *judge, const evidence *rival,
                                     icp_diagnosis *diagnosis) {
    if (!fits_as_well(rival, &judge->judged) ||
        icp_pose_distance(rival->pose, judge->judged.pose, judge->source.scan->extent) <
            SAME_POSE * judge->radius) {
        return ICP_OK;
    }
    evidence again;
    icp_diagnosis rivals = {0};
    icp_status status = icp_weigh_evidence(judge, rival->pose, &again);
    icp_find_freedom(judge, rival->pose, &rivals);
    // Two scans of a corridor overlap most when laid exactly on each other, which proves nothing.
    bool better = fits_clearly_better(rival, &judge->judged) &&
                  (!judge->degenerate || rivals.free_count == 0);
    // If the very same points coincide, a pose that only matches the surfaces is no equal.
    bool equal =
        rival->median_distance < 10 * judge->judged.median_distance + 1e-3 * judge->spacing;
    icp_finding before = diagnosis->finding;
    find(diagnosis, ICP_BETTER_RIVAL, better);
    find(diagnosis, ICP_EQUAL_RIVAL, equal);
    if (diagnosis->finding != before) {
        diagnosis->has_rival = true;
        diagnosis->rival = rival->pose;
    }
    return status;
}

icp_status icp_judge_rivals(icp_judge *judge, icp_diagnosis *diagnosis) {
    if (diagnosis->finding == ICP_NO_PAIRS) {
        return ICP_OK;
    }
    icp_status status = judge->rival_count > 0
                            ? ICP_OK
                            : icp_search_poses(judge, 1, judge->rivals, &judge->rival_count);
    for (size_t i = 0; status == ICP_OK && i < judge->rival_count; i++) {
        status = compare_with_rival(judge, &judge->rivals[i], diagnosis);
    }
    if (diagnosis->finding == ICP_BETTER_RIVAL) {
        diagnosis->free_count = 0; // they were those of a wrong match
    }
    return status;
}
