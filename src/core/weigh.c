// Weighs the accepted pairs and sums them into the equations of one step.
#include "core/algebra.h"
#include "core/run.h"
#include "core/statistics.h"

#include <string.h>

static double median_residual(const icp_run *run) {
    enum { SAMPLES = 1024 };
    double squares[SAMPLES];
    size_t stride = (run->source->cloud.count / SAMPLES + 1) | 1; // odd, unlike a scanner's rings
    size_t count = run->target->kernels->sample_residuals(run, stride, squares);
    return sqrt(icp_quantile(squares, count, 0.5));
}

static double kernel_scale(const icp_run *run) {
    const icp_settings *settings = &run->settings;
    if (settings->kernel == ICP_NO_KERNEL) {
        return NAN;
    }
    double scale = settings->kernel_scale;
    if (run->stage < settings->stages - 1) {
        scale *= run->state.threshold / settings->thresholds[settings->stages - 1];
    }
    if (!settings->kernel_adaptive) {
        return scale;
    }
    double deviation = 1.4826 * median_residual(run); // for Gaussian noise, and deaf to outliers
    return fmax(scale, icp_kernel_tuning(settings->kernel) * deviation);
}

void icp_for_pairs(const icp_run *run, block_work *work) {
    size_t count = run->source->cloud.count;
    icp_for_blocks(count, PAIRS_PER_BLOCK, thread_count(run->settings.threads, count), work, run);
}

// Blocks of a fixed size, added in a fixed order: the same bits for any number of threads.
void icp_sum_blocks(const icp_run *run, block_work *sum_block, void *sums, size_t size) {
    icp_for_pairs(run, sum_block);
    double totals[SUMS] = {0};
    for (size_t block = 0; block * PAIRS_PER_BLOCK < run->source->cloud.count; block++) {
        for (size_t field = 0; field < size / sizeof(double); field++) {
            totals[field] += run->block_sums[block][field];
        }
    }
    memcpy(sums, totals, size);
}

static double condition_number(const icp_run *run) {
    if (run->settings.method == ICP_POINT_TO_POINT) {
        return 1; // its translation block is a multiple of the identity, even in a corridor
    }
    int dimension = run->source->cloud.dimension;
    square block = icp_square_from_matrix(run->sums.equations.shift_shift, dimension);
    decomposition eigen = icp_singular_values(&block);
    double smallest = eigen.value[dimension - 1];
    return smallest > UNDETERMINED * eigen.value[0] ? eigen.value[0] / smallest : INFINITY;
}

void icp_weigh(icp_run *run) {
    icp_state *state = &run->state;
    state->kernel_scale = kernel_scale(run);
    icp_sum_blocks(run, run->target->kernels->sum_terms, &run->sums, sizeof run->sums);
    const equation_sums *sums = &run->sums;
    state->rmse = state->accepted ? sqrt(sums->squared_distance / (double)state->accepted) : NAN;
    state->weightless = state->accepted - (size_t)sums->pulling;
    state->objective = sums->pulling > 0 ? sums->cost / sums->weight : NAN;
    state->condition_number = sums->pulling > 0 ? condition_number(run) : NAN;
}
