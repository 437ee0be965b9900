// From a sweep to two clouds: a finer one for the map, and a coarser one to register.
#include "core/voxel.h"
#include "odometry/odometry.h"

#include <stdlib.h>

// Limits of the source's voxel. The first two are GenZ-ICP's.
#define FINEST 0.02
#define COARSEST 2.0
#define OUR_FINEST(dimension) ((dimension) == 3 ? 0.1 : 0.15)

enum { SOURCE_NEIGHBORS = 10, FIRST_ROUNDS = 4 };

static void scale_source_voxel(icp_odometry *odometry, size_t count) {
    double excess =
        (double)count / odometry->settings.source_points * (odometry->well_held ? 2 : 1);
    // On surfaces the count falls with the square of the size. GenZ-ICP scales by the excess
    // itself, which overshoots and swings; the root settles.
    bool ours = follows_scene(odometry);
    double size = odometry->source_voxel * (ours ? sqrt(excess) : excess);
    odometry->source_voxel =
        fmin(fmax(size, ours ? OUR_FINEST(odometry->settings.dimension) : FINEST), COARSEST);
}

static thinning within_range(const icp_odometry *odometry, double size) {
    return (thinning){size, odometry->settings.min_range, odometry->settings.max_range};
}

// GenZ-ICP counts anew in every scan. We do so in the first, and then go by the last source.
static icp_status adapt_source_voxel(icp_odometry *odometry, const icp_cloud *cloud,
                                     int32_t *kept) {
    int our_rounds = odometry->map.point_count == 0 ? FIRST_ROUNDS : 0;
    int rounds = follows_scene(odometry) ? our_rounds : 1;
    icp_status status = ICP_OK;
    for (int round = 0; round < rounds && status == ICP_OK; round++) {
        size_t count = 0;
        status =
            icp_cloud_thin(cloud, within_range(odometry, odometry->source_voxel), kept, &count);
        if (count > 0) {
            scale_source_voxel(odometry, count);
        }
    }
    return status;
}

static icp_status thin(const icp_cloud *cloud, thinning rule, int32_t *kept, icp_cloud *result) {
    icp_status status = icp_cloud_thin(cloud, rule, kept, &result->count);
    result->points = malloc((result->count + 1) * sizeof *result->points);
    for (size_t i = 0; result->points != NULL && i < result->count; i++) {
        result->points[i] = cloud->points[kept[i]];
    }
    return result->points ? status : ICP_OUT_OF_MEMORY;
}

// Thinning comes before deskewing, which then has a tenth of the points to move.
static icp_status make_map_cloud(icp_odometry *odometry, const icp_sweep *sweep, int32_t *kept) {
    const icp_odometry_settings *settings = &odometry->settings;
    raw_cloud *raw = &odometry->raw;
    double size = odometry->source_voxel / settings->map_fineness;
    size = settings->source_points > 0 ? fmax(size, FINEST) : size;
    icp_status status = thin(&sweep->cloud, within_range(odometry, size), kept, &raw->cloud);
    size_t count = raw->cloud.count;
    bool timed = settings->deskew && sweep->times != NULL;
    raw->phases = timed ? malloc((count + 1) * sizeof *raw->phases) : NULL;
    icp_vector *points = malloc((count + 1) * sizeof *points);
    odometry->map_cloud = (icp_cloud){points, count, settings->dimension};
    if (status != ICP_OK || points == NULL || (timed && raw->phases == NULL)) {
        return ICP_OUT_OF_MEMORY;
    }
    if (timed && !icp_find_phases(sweep, kept, count, raw->phases)) {
        free(raw->phases);
        raw->phases = NULL;
    }
    icp_deskew(raw, odometry->motion, points);
    return ICP_OK;
}

static icp_status make_scan(const icp_odometry *odometry, const icp_cloud *cloud, icp_scan **scan) {
    int threads = odometry->settings.registration.threads;
    icp_status status = icp_scan_create(cloud, threads, scan);
    return status || !odometry->map.with_normals
               ? status
               : icp_scan_estimate_normals(*scan, SOURCE_NEIGHBORS, threads);
}

static icp_status make_source(icp_odometry *odometry, int32_t *kept) {
    icp_cloud *source = &odometry->source_cloud;
    source->dimension = odometry->settings.dimension;
    icp_status status =
        thin(&odometry->map_cloud, (thinning){odometry->source_voxel, 0, INFINITY}, kept, source);
    if (status != ICP_OK || source->count == 0) {
        return status;
    }
    if (odometry->settings.source_points > 0 && follows_scene(odometry)) {
        scale_source_voxel(odometry, source->count);
    }
    status = make_scan(odometry, source, &odometry->source);
    bool same_points = source->count == odometry->map_cloud.count;
    return status || !odometry->map.with_normals || same_points
               ? status
               : make_scan(odometry, &odometry->map_cloud, &odometry->map_scan);
}

icp_status icp_prepare_scan(icp_odometry *odometry, const icp_sweep *sweep) {
    int32_t *kept = malloc((sweep->cloud.count + 1) * sizeof *kept);
    icp_status status = kept ? ICP_OK : ICP_OUT_OF_MEMORY;
    if (status == ICP_OK && odometry->settings.source_points > 0) {
        status = adapt_source_voxel(odometry, &sweep->cloud, kept);
    }
    status = status ? status : make_map_cloud(odometry, sweep, kept);
    status = status ? status : make_source(odometry, kept);
    free(kept);
    return status;
}
