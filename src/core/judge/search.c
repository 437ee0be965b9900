// Finds the poses at which two clouds fit, without a guess. Many rough proposals are tried with a
// few points each, and only the best get the judge's whole attention.
#include "core/judge/judge.h"
#include "core/statistics.h"

enum { PROBES_2D = 64, PROBES_3D = 160, PROPOSALS_TRIED = 24, PROPOSALS_TRIED_AGAIN_2D = 6 };
#define CONTRADICTED_ATTENTION 2    // in the second round, beside 1 for all points together
#define LEAST_SUPPORT 0.6           // beside the best proposal
#define LEAST_TO_SEARCH_AGAIN 0.015 // share of importance that contradicts the best pose

// An insertion sort is stable, so ties fall alike on every platform.
static void sort_by_support(proposals *found) {
    for (size_t i = 1; i < found->count; i++) {
        proposal moved = found->list[i];
        size_t place = i;
        for (; place > 0 && found->list[place - 1].support < moved.support; place--) {
            found->list[place] = found->list[place - 1];
        }
        found->list[place] = moved;
    }
}

// Keeps the best supported of each group of similar poses, and of those at most `limit`. It gains
// the share `pooled` of the others' support.
static void keep_distinct(const icp_judge *judge, proposals *found, double apart, double pooled,
                          size_t limit) {
    sort_by_support(found);
    size_t kept = 0;
    for (size_t i = 0; i < found->count; i++) {
        size_t group = 0;
        while (group < kept && icp_pose_distance(found->list[group].pose, found->list[i].pose,
                                                 judge->source.scan->extent) > apart) {
            group++;
        }
        if (group == kept) {
            found->list[kept++] = found->list[i];
        } else {
            found->list[group].support += pooled * found->list[i].support;
        }
    }
    found->count = kept;
    sort_by_support(found);
    found->count = smaller(kept, limit);
}

static double probes_on_surface(const icp_run *run, size_t probes, double tolerance) {
    double support = 0;
    for (size_t i = 0; i < probes; i++) {
        if (icp_pair_accepted(&run->pairs[i])) {
            int32_t j = run->pairs[i].target;
            icp_vector error = pair_error(run, i);
            double residual = run->settings.method == ICP_POINT_TO_POINT
                                  ? length(error)
                                  : dot(error, patch_normal(&run->target->patches[j]));
            support += kernel_weight(ICP_TUKEY, residual * residual / (4 * tolerance * tolerance));
        }
    }
    return support;
}

static icp_status try_proposal(const icp_judge *judge, const icp_scan *probes,
                               const icp_settings *settings, proposal *tried) {
    icp_run *run = NULL;
    icp_status status = icp_run_create(probes, judge->target.scan, settings, tried->pose, &run);
    if (status == ICP_OK) {
        while (icp_run_step(run)) {
        }
        *tried = (proposal){run->state.pose,
                            probes_on_surface(run, probes->cloud.count, settings->kernel_scale)};
    }
    icp_run_destroy(run);
    return status;
}

// Runs the ordinary loop from each proposal, with a few source points as probes.
static icp_status try_proposals(const icp_judge *judge, proposals *found) {
    int32_t picked[PROBES_3D];
    icp_vector points[PROBES_3D];
    size_t count = icp_pick_points(&judge->source, false,
                                   judge->dimension == 2 ? PROBES_2D : PROBES_3D, picked);
    for (size_t i = 0; i < count; i++) {
        points[i] = judge->source.cloud.points[picked[i]];
    }
    icp_settings settings = icp_settling_settings(judge, 3 * found->error);
    icp_scan *probes = NULL;
    icp_status status = icp_scan_create(&(icp_cloud){points, count, judge->dimension}, 1, &probes);
    if (status != ICP_OK) {
        return status;
    }
    icp_status outcomes[MAX_PROPOSALS];
    IN_PARALLEL(judge)
    for (size_t i = 0; i < found->count; i++) {
        outcomes[i] = try_proposal(judge, probes, &settings, &found->list[i]);
    }
    icp_scan_destroy(probes);
    return first_failure(outcomes, found->count);
}

// Flat or straight clouds win no votes, so laying the centroids on each other is always tried.
static void add_centred_proposal(const icp_judge *judge, proposals *found) {
    icp_vector shift = subtract(icp_cloud_centroid(&judge->target.cloud),
                                icp_cloud_centroid(&judge->source.cloud));
    found->list[found->count++] = (proposal){{diagonal(1), shift}, 0};
}

// Adds the proposals to the candidates, which stay in order of their misfit.
static icp_status examine(icp_judge *judge, proposals *found, evidence *candidates, size_t *count) {
    icp_status outcomes[MAX_PROPOSALS];
    IN_PARALLEL(judge)
    for (size_t i = 0; i < found->count; i++) {
        outcomes[i] = icp_settle(judge, &found->list[i].pose);
    }
    icp_status status = first_failure(outcomes, found->count);
    for (size_t i = 0; status == ICP_OK && i < found->count; i++) {
        evidence weighed = {0};
        status = icp_weigh_evidence(judge, found->list[i].pose, &weighed);
        size_t place = (*count)++;
        for (; place > 0 && misfit(&candidates[place - 1]) > misfit(&weighed); place--) {
            candidates[place] = candidates[place - 1];
        }
        candidates[place] = weighed;
    }
    return status;
}

static bool is_known(const icp_judge *judge, icp_pose pose, const evidence *candidates,
                     size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (is_same_pose(judge, pose, candidates[i].pose)) {
            return true;
        }
    }
    return false;
}

// Examining is what takes the time, so it is kept for new poses with enough support.
static void keep_promising(const icp_judge *judge, proposals *found, const evidence *candidates,
                           size_t count) {
    double least = LEAST_SUPPORT * found->list[0].support;
    size_t kept = 0;
    for (size_t i = 0; i < found->count && found->list[i].support >= least; i++) {
        found->list[kept] = found->list[i];
        kept += !is_known(judge, found->list[i].pose, candidates, count);
    }
    found->count = kept;
}

static icp_status search_once(icp_judge *judge, size_t effort, size_t tries, evidence *candidates,
                              size_t *count) {
    proposals found;
    icp_status status = icp_propose_poses(judge, effort, &found);
    if (status != ICP_OK) {
        return status;
    }
    keep_distinct(judge, &found, 2 * found.error, 0.5, effort * tries);
    add_centred_proposal(judge, &found);
    status = try_proposals(judge, &found);
    keep_distinct(judge, &found, judge->surfaces ? found.error / 2 : judge->same_pose, 0,
                  effort * CANDIDATES);
    keep_promising(judge, &found, candidates, *count);
    return status ? status : examine(judge, &found, candidates, count);
}

// Attention goes by importance, and `boost` times more to the contradicted points.
static void direct_attention(sketch *points, double boost) {
    for (size_t i = 0; i < points->cloud.count; i++) {
        points->attention[i] =
            (float)(points->importance[i] * (1 + (points->contradicted[i] ? boost : 0)));
    }
}

// Large surfaces win the first round: it lays wall on wall, whatever becomes of the furniture. So a
// second round listens to the points that contradict the winner.
icp_status icp_search_poses(icp_judge *judge, size_t effort, evidence candidates[MAX_CANDIDATES],
                            size_t *count) {
    *count = 0;
    direct_attention(&judge->source, 0);
    direct_attention(&judge->target, 0);
    icp_status status = search_once(judge, effort, PROPOSALS_TRIED, candidates, count);
    if (status == ICP_OK && candidates[0].contradicted > LEAST_TO_SEARCH_AGAIN) {
        evidence winner;
        status = icp_weigh_evidence(judge, candidates[0].pose, &winner);
        direct_attention(&judge->source, CONTRADICTED_ATTENTION / winner.contradicted);
        direct_attention(&judge->target, CONTRADICTED_ATTENTION / winner.contradicted);
        size_t tries = judge->dimension == 2 ? PROPOSALS_TRIED_AGAIN_2D : PROPOSALS_TRIED;
        status = status ? status : search_once(judge, effort, tries, candidates, count);
    }
    *count = status ? 0 : *count;
    return status;
}

// The candidate with the least misfit, unless one with fewer contradictions beats it.
static icp_status choose_best(icp_judge *judge, const evidence *candidates, size_t count,
                              icp_pose *pose) {
    evidence first;
    icp_status status = icp_weigh_evidence(judge, candidates[0].pose, &first);
    icp_note_disputes(judge);
    *pose = first.pose;
    standing result = FITS_WORSE;
    for (size_t i = 1; status == ICP_OK && i < count && result != FITS_BETTER; i++) {
        status = icp_compare_poses(judge, &candidates[i], &first, &result);
        *pose = result == FITS_BETTER ? candidates[i].pose : *pose;
    }
    return status;
}

icp_status icp_find_global_pose(const icp_scan *source, const icp_scan *target, int threads,
                                icp_pose *pose) {
    icp_judge *judge = NULL;
    evidence candidates[MAX_CANDIDATES] = {0};
    size_t count = 0;
    icp_status status = icp_judge_create(source, target, threads, &judge);
    status = status ? status : icp_search_poses(judge, MAX_EFFORT, candidates, &count);
    status = status ? status : choose_best(judge, candidates, count, pose);
    icp_judge_destroy(judge);
    return status;
}
