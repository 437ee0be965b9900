// A run's memory, all of which is allocated before the first iteration.
#include "core/run.h"

#include "core/partners.h"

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
    bool voxels = run->settings.method == ICP_VGICP && run->partners == NULL;
    run->pairs = calloc(count, sizeof *run->pairs);
    run->block_sums = malloc((count / PAIRS_PER_BLOCK + 1) * sizeof *run->block_sums);
    run->scratch = trims ? malloc(count * sizeof *run->scratch) : NULL;
    run->voxels = voxels ? icp_voxel_model_create(run->target, run->settings.cell) : NULL;
    return run->pairs && run->block_sums && (run->scratch || !trims) && (run->voxels || !voxels);
}

static void destroy_partners(map_partners *partners) {
    if (partners != NULL) {
        free(partners->scan.cloud.points);
        free(partners->scan.patches);
        free(partners->searches);
        free(partners->averages);
        free(partners);
    }
}

// Takes over `begun.partners`.
static icp_status start(icp_run begun, icp_pose init, icp_run **run) {
    bool good = valid(begun.source, begun.target, &begun.settings);
    *run = good ? malloc(sizeof **run) : NULL;
    if (*run == NULL) {
        destroy_partners(begun.partners);
        return good ? ICP_OUT_OF_MEMORY : ICP_BAD_ARGUMENT;
    }
    **run = begun;
    if (!allocate(*run)) {
        icp_run_destroy(*run);
        *run = NULL;
        return ICP_OUT_OF_MEMORY;
    }
    icp_run_restart(*run, init);
    return ICP_OK;
}

icp_status icp_run_create(const icp_scan *source, const icp_scan *target,
                          const icp_settings *settings, icp_pose init, icp_run **run) {
    return start((icp_run){.source = source, .target = target, .settings = *settings}, init, run);
}

icp_status icp_run_create_on_map(const icp_scan *source, const voxel_map *map, int neighbors,
                                 const icp_settings *settings, icp_pose init, icp_run **run) {
    *run = NULL;
    size_t count = source->cloud.count;
    bool normals = icp_needs_target_normals(settings);
    bool voxels = settings->method == ICP_VGICP;
    map_partners *made = malloc(sizeof *made);
    if (made == NULL) {
        return ICP_OUT_OF_MEMORY;
    }
    *made = (map_partners){map,
                           neighbors,
                           {.cloud = {calloc(count, sizeof(icp_vector)), count, map->dimension},
                            .stray_distance = INFINITY,
                            .patches = normals ? calloc(count, sizeof(icp_patch)) : NULL,
                            .kernels = source->kernels},
                           calloc(count, sizeof(map_search)),
                           voxels ? calloc(count, sizeof(voxel_average)) : NULL};
    if (!made->scan.cloud.points || !made->searches || (normals && !made->scan.patches) ||
        (voxels && !made->averages)) {
        destroy_partners(made);
        return ICP_OUT_OF_MEMORY;
    }
    return start(
        (icp_run){.source = source, .target = &made->scan, .settings = *settings, .partners = made},
        init, run);
}

void icp_run_destroy(icp_run *run) {
    if (run != NULL) {
        free(run->pairs);
        free(run->on_rail);
        free(run->block_sums);
        free(run->scratch);
        icp_voxel_model_destroy(run->voxels);
        destroy_partners(run->partners);
        free(run);
    }
}

const icp_scan *icp_run_source(const icp_run *run) {
    return run->source;
}

const icp_scan *icp_run_target(const icp_run *run) {
    return run->target;
}

const icp_state *icp_run_state(const icp_run *run) {
    return &run->state;
}
