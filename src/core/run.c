// A run's memory, all of which is allocated before the first iteration.
#include "core/run.h"

#include "core/voxel_model.h"

#include <stdlib.h>

static bool valid(const icp_scan *source, const icp_scan *target, const icp_settings *settings) {
    bool good = source->cloud.dimension == target->cloud.dimension &&
                (target->patches != NULL || !icp_needs_target_normals(settings)) &&
                (source->patches != NULL || !icp_needs_source_normals(settings)) &&
                settings->stages >= 1 && settings->stages <= ICP_MAX_STAGES && settings->trim > 0 &&
                settings->kernel_scale > 0 && settings->cell > 0;
    for (int stage = 0; good && stage < settings->stages; stage++) {
        good = settings->thresholds[stage] > 0;
    }
    return good;
}

static bool allocate(icp_run *run) {
    size_t count = run->source->cloud.count;
    bool trims = run->settings.trim < 1;
    bool voxels = run->settings.method == ICP_VGICP;
    run->pairs = calloc(count, sizeof *run->pairs);
    run->block_sums = malloc((count / PAIRS_PER_BLOCK + 1) * sizeof *run->block_sums);
    run->scratch = trims ? malloc(count * sizeof *run->scratch) : NULL;
    run->voxels = voxels ? icp_voxel_model_create(run->target, run->settings.cell) : NULL;
    return run->pairs && run->block_sums && (run->scratch || !trims) && (run->voxels || !voxels);
}

icp_status icp_run_create(const icp_scan *source, const icp_scan *target,
                          const icp_settings *settings, icp_pose init, icp_run **run) {
    *run = NULL;
    if (!valid(source, target, settings)) {
        return ICP_BAD_ARGUMENT;
    }
    icp_run *made = malloc(sizeof *made);
    if (made == NULL) {
        return ICP_OUT_OF_MEMORY;
    }
    *made = (icp_run){.source = source, .target = target, .settings = *settings};
    if (!allocate(made)) {
        icp_run_destroy(made);
        return ICP_OUT_OF_MEMORY;
    }
    icp_run_restart(made, init);
    *run = made;
    return ICP_OK;
}

void icp_run_destroy(icp_run *run) {
    if (run != NULL) {
        free(run->pairs);
        free(run->block_sums);
        free(run->scratch);
        icp_voxel_model_destroy(run->voxels);
        free(run);
    }
}

const icp_state *icp_run_state(const icp_run *run) {
    return &run->state;
}
