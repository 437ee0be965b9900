// From evidence to a verdict.
#include "core/judge/judge.h"

#include <stdlib.h>

#define LEAST_OVERLAP 0.25
#define MORE_OVERLAP 0.05
#define MOST_SEEN_THROUGH 0.4 // beside what agrees; furniture that has moved stays below it

// Shares of the clouds' radius.
#define SMALL_GAP 0.01
#define WIDE_GAP 0.03
#define LONG_SETTLING 0.05
#define LARGEST_ERROR 0.04 // that the gap and the uncertainty may add up to; a turn by 2.3 degrees

#define GAP_CLOSED 0.6  // share of the misfit that may be left after closing a small gap
#define COINCIDING 0.02 // of the spacing: points this near to each other are the same points

icp_verdict icp_verdict_of(icp_finding finding) {
    switch (finding) {
    case ICP_FREE_MOTION:
        return ICP_DEGENERATE;
    case ICP_EQUAL_RIVAL:
    case ICP_TOO_SPARSE:
    case ICP_BARE_CORNER:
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
    // Rounding in the search must not lose the pairs that a tiny threshold has accepted.
    double reach = state->accepted >= 3 ? state->threshold + judge->tolerance : INFINITY;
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

// How far settling moved point i. A slide along its surface or curve is no gap, so a free direction
// does not count.
static double gap_at(const icp_judge *judge, icp_pose pose, size_t i) {
    const sketch *source = &judge->source;
    icp_vector point = source->cloud.points[i];
    icp_vector shift = subtract(transform(pose, point), transform(judge->judged.pose, point));
    if (judge->surfaces) {
        return dot(shift, apply(pose.rotation, patch_normal(&source->scan->patches[i])));
    }
    return length(judge->curves ? cross(shift, apply(pose.rotation, source->tangents[i])) : shift);
}

// The root mean square of that over the matched points.
static double gap_to_settled(const icp_judge *judge, icp_pose pose, bool by_importance) {
    const sketch *source = &judge->source;
    double squares = 0;
    double total = 0;
    for (size_t i = 0; i < source->cloud.count; i++) {
        const icp_patch *patch = &source->scan->patches[i];
        if (source->pairs[i].weight > 0 && (is_flat(patch) || !judge->surfaces)) {
            double gap = gap_at(judge, pose, i);
            double weight = by_importance ? source->importance[i] : 1;
            squares += weight * gap * gap;
            total += weight;
        }
    }
    return total > 0 ? sqrt(squares / total) : 0;
}

// How far settling moved the whole cloud. A gap can hide that, if most points slid along their
// surfaces. Where a motion is free, a slide means nothing.
static double settling_distance(const icp_judge *judge, icp_pose pose) {
    return judge->degenerate
               ? 0
               : icp_pose_distance(pose, judge->judged.pose, judge->source.scan->extent);
}

// Settling on a sketch has an error of its own, so a small gap counts only if it shows all over
// the cloud, and closing it removes much of the misfit.
static icp_status is_off_surface(icp_judge *judge, icp_pose pose, double gap, bool *off) {
    *off = gap > WIDE_GAP * judge->radius ||
           settling_distance(judge, pose) > LONG_SETTLING * judge->radius;
    if (*off ||
        gap_to_settled(judge, pose, false) <= fmax(SMALL_GAP * judge->radius, judge->noise / 2)) {
        return ICP_OK;
    }
    evidence unsettled;
    icp_status status = icp_weigh_evidence(judge, pose, &unsettled);
    *off = misfit(&judge->judged) < GAP_CLOSED * misfit(&unsettled);
    return status;
}

icp_status icp_judge_pose(icp_judge *judge, const icp_state *state, icp_diagnosis *diagnosis) {
    *diagnosis = (icp_diagnosis){.finding = ICP_NOTHING_WRONG, .noise = judge->noise};
    icp_status status = measure_target_side(judge, state, diagnosis);
    status = status ? status : icp_examine(judge, state->pose, &judge->judged);
    if (status != ICP_OK) {
        return status;
    }
    icp_note_disputes(judge);
    diagnosis->overlap = judge->judged.overlap;
    diagnosis->seen_through = judge->judged.seen_through;
    diagnosis->gap = gap_to_settled(judge, state->pose, true);
    bool overlapping = diagnosis->overlap >= LEAST_OVERLAP;
    if (overlapping && state->accepted >= 3) {
        icp_find_freedom(judge, judge->judged.pose, diagnosis);
    }
    judge->degenerate = diagnosis->free_count > 0;
    find(diagnosis, ICP_BARE_CORNER, icp_shares_only_a_corner(judge));
    bool off_surface = false;
    status = is_off_surface(judge, state->pose, diagnosis->gap, &off_surface);

    find(diagnosis, ICP_NO_PAIRS, state->accepted < 3);
    find(diagnosis, ICP_OFF_SURFACE, overlapping && off_surface);
    find(diagnosis, ICP_LITTLE_OVERLAP, !overlapping);
    find(diagnosis, ICP_SEEN_THROUGH,
         diagnosis->seen_through > MOST_SEEN_THROUGH * (1 - judge->judged.unexplained));
    find(diagnosis, ICP_FREE_MOTION, judge->degenerate);
    find(diagnosis, ICP_TOO_SPARSE,
         diagnosis->gap + diagnosis->uncertainty > LARGEST_ERROR * judge->radius);
    return status;
}

icp_status icp_judge_prefers(icp_judge *judge, icp_pose other, bool *prefers) {
    evidence found = {0};
    icp_status status = icp_examine(judge, other, &found);
    standing result = FITS_WORSE;
    status = status ? status : icp_compare_poses(judge, &found, &judge->judged, &result);
    *prefers = result == FITS_BETTER && found.overlap >= LEAST_OVERLAP;
    return status;
}

// A rival that is free to slide may only have slid to where it looks best, as two scans of a
// corridor do when laid exactly on each other. It is better only if the judged pose is held, and
// yet has less overlap.
static icp_status confirm_better(icp_judge *judge, const evidence *rival, bool *better) {
    if (!*better || (!judge->degenerate && rival->overlap > judge->judged.overlap + MORE_OVERLAP)) {
        return ICP_OK;
    }
    return icp_is_held(judge, rival->pose, better);
}

// If the very same points coincide, a pose that only matches the surfaces is no equal.
static bool is_less_exact(const icp_judge *judge, const evidence *rival) {
    double own = judge->judged.median_distance;
    return own < COINCIDING * judge->spacing &&
           rival->median_distance > 10 * own + 1e-3 * judge->spacing;
}

static icp_status compare_with_rival(icp_judge *judge, const evidence *rival,
                                     icp_diagnosis *diagnosis) {
    if (is_same_pose(judge, rival->pose, judge->judged.pose)) {
        return ICP_OK;
    }
    standing result = FITS_WORSE;
    icp_status status = icp_compare_poses(judge, rival, &judge->judged, &result);
    bool better = result == FITS_BETTER;
    bool equal = result != FITS_WORSE && !is_less_exact(judge, rival);
    status = status ? status : confirm_better(judge, rival, &better);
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
