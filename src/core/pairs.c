// Which points are paired, and which pairs are kept.
#include "core/algebra.h"
#include "core/run.h"
#include "core/statistics.h"

#include <float.h>
#include <string.h>

static double float_doubt(const icp_run *run) {
    return 1e-5 * (run->source->extent.radius + run->target->extent.radius);
}

void icp_match(icp_run *run) {
    run->state.threshold = run->settings.thresholds[run->stage];
    if (run->partners != NULL) {
        icp_for_pairs(run, run->target->kernels->find_partners);
        return;
    }
    icp_scan_find_nearest(run->target, run->source, run->state.pose,
                          run->state.threshold + float_doubt(run), run->settings.threads,
                          run->pairs);
}

// The search works in float and looks a little too far. Close calls are settled here, in double.
static void gate(const void *context, size_t first, size_t end) {
    const icp_run *run = context;
    double threshold = run->state.threshold;
    float certain = (float)fmin(threshold - float_doubt(run), FLT_MAX);
    for (size_t i = first; i < end; i++) {
        icp_pair *pair = &run->pairs[i];
        if (pair->distance > certain && pair->target >= 0 &&
            length(pair_error(run, i)) >= threshold) {
            *pair = (icp_pair){.target = -1, .distance = INFINITY};
        }
    }
}

// Two far markers for "no return" find each other, and with their long lever would outweigh all
// other pairs and stop the source from turning.
static void unpair_strays(icp_run *run) {
    if (isinf(run->source->stray_distance) || isinf(run->target->stray_distance)) {
        return;
    }
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        int32_t j = run->pairs[i].target;
        if (j >= 0 && is_stray(run->source, i) && is_stray(run->target, (size_t)j)) {
            run->pairs[i] = (icp_pair){.target = -1, .distance = INFINITY};
        }
    }
}

// Keeps the nearest share of the matched pairs. Returns how many that drops.
static size_t trim(icp_run *run) {
    size_t matched = 0;
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        run->scratch[matched] = run->pairs[i].distance;
        matched += run->pairs[i].target >= 0;
    }
    size_t kept = (size_t)(run->settings.trim * (double)matched + 0.5);
    double limit = kept < matched ? icp_select(run->scratch, matched, kept) : INFINITY;
    size_t ties = kept; // how many pairs exactly at the limit are kept
    for (size_t i = 0; i < matched; i++) {
        ties -= run->scratch[i] < limit;
    }
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        bool kept_tie = run->pairs[i].distance == limit && ties > 0;
        ties -= kept_tie;
        run->pairs[i].trimmed =
            run->pairs[i].target >= 0 && run->pairs[i].distance >= limit && !kept_tie;
    }
    return matched - kept;
}

// GenZ-ICP's test: enough neighbours, and flat. The paper takes them from 3 x 3 x 3 voxels, which
// cut as much out of a surface as a disc of 1.7 voxels does.
static bool is_planar(const icp_patch *patch, const icp_settings *settings) {
    return has_normal(patch) && patch->support <= 1.7 * settings->cell &&
           patch->variation < settings->planarity_threshold;
}

// GenZ-ICP's alpha is the share of planar pairs, unless the settings fix it.
static double classify_pairs(icp_run *run) {
    size_t planar = 0;
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        icp_pair *pair = &run->pairs[i];
        pair->planar = icp_pair_accepted(pair) &&
                       is_planar(&run->target->patches[pair->target], &run->settings);
        planar += pair->planar;
    }
    return run->settings.alpha < 0 ? (double)planar / (double)run->state.accepted
                                   : run->settings.alpha;
}

static void sum_spread(const void *context, size_t first, size_t end) {
    const icp_run *run = context;
    const icp_scan *source = run->source;
    point_spread total = {0};
    for (size_t i = first; i < end; i++) {
        if (icp_pair_accepted(&run->pairs[i])) {
            icp_vector offset = subtract(source->cloud.points[i], source->extent.centre);
            total = (point_spread){total.count + 1, total.squares + dot(offset, offset),
                                   add(total.sum, offset)};
        }
    }
    memcpy(run->block_sums[first / PAIRS_PER_BLOCK], &total, sizeof total);
}

static bool all_accepted(const icp_run *run) {
    size_t i = 0;
    while (i < run->source->cloud.count && icp_pair_accepted(&run->pairs[i])) {
        i++;
    }
    return i == run->source->cloud.count;
}

// Counts the accepted pairs, and finds their centre and radius. While that is all of them, the sums
// stay as they are.
static void summarise(icp_run *run) {
    icp_extent extent = run->source->extent;
    if (!all_accepted(run) || run->accepted.count < (double)run->source->cloud.count) {
        icp_sum_blocks(run, sum_spread, &run->accepted, sizeof run->accepted);
    }
    point_spread total = run->accepted;
    run->state.accepted = (size_t)total.count;
    run->state.coverage = total.count / (double)run->source->cloud.count;

    double share = total.count > 0 ? 1 / total.count : 0;
    icp_vector mean = times(share, total.sum);
    run->centre = transform(run->state.pose, add(extent.centre, mean));
    double variance = share * total.squares - dot(mean, mean);
    double least = extent.radius > 0 ? 1e-3 * extent.radius : 1; // for pairs that all coincide
    run->radius = variance > least * least ? sqrt(variance) : least;
}

void icp_reject(icp_run *run) {
    icp_for_pairs(run, gate);
    unpair_strays(run);
    run->state.trimmed = run->settings.trim < 1 ? trim(run) : 0;
    summarise(run);
    run->state.alpha = run->settings.method == ICP_GENZ ? classify_pairs(run) : NAN;
}
