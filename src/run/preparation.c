// Makes the two clouds ready for registration, and keeps that work for as long as it applies.
#include "core/algebra.h"
#include "core/scan.h"
#include "core/square.h"
#include "run/notes.h"
#include "run/registration.h"

#include <stdlib.h>

#define ROUNDING 1e-6 // of a float, as a share of a cloud's radius

void forget_pair(prepared_pair *pair) {
    cJSON_Delete(pair->made_from);
    cJSON_Delete(pair->notes);
    icp_judge_destroy(pair->judge);
    free(pair->diagnoses);
    for (cloud_side side = SOURCE; side < SIDES; side++) {
        icp_scan_destroy(pair->clouds[side].scan);
        if (pair->clouds[side].used.points != pair->clouds[side].loaded.cloud.points) {
            icp_cloud_free(&pair->clouds[side].used);
        }
        loaded_cloud_free(&pair->clouds[side].loaded);
    }
    *pair = (prepared_pair){0};
}

static cJSON *deciding_parameters(const registration *job) {
    cJSON *deciding = json_pick(job->parameters, "case source target truth noise seed voxel "
                                                 "drop_piles threads");
    cJSON_AddBoolToObject(deciding, "planar", job->init.planar); // it can decide the dimension
    cJSON_AddBoolToObject(deciding, "3x3", job->init.matrix_for_2d);
    return deciding;
}

bool keep_or_forget_pair(registration *job) {
    cJSON *deciding = deciding_parameters(job);
    bool applies = cJSON_Compare(deciding, job->pair.made_from, true);
    cJSON_Delete(deciding);
    if (!applies) {
        forget_pair(&job->pair);
    }
    return applies;
}

static bool require_points(const prepared_pair *pair, cloud_side side, size_t needed,
                           const char *reason, failure *error) {
    const prepared_cloud *cloud = &pair->clouds[side];
    size_t finite = cloud->loaded.cloud.count;
    return cloud->used.count >= needed ||
           REFUSE(error,
                  "%s: %zu points read, %zu finite, %zu outside piles, %zu after downsampling with "
                  "voxel=%g; %s at least %zu",
                  side_name(side), finite + cloud->loaded.dropped, finite,
                  finite - cloud->piles.left_out, cloud->used.count, pair->voxel, reason, needed);
}

bool lies_at_height(const icp_cloud *cloud, double height) {
    double rounding = ROUNDING * icp_cloud_extent(cloud, NULL).radius;
    size_t i = 0;
    while (i < cloud->count && fabs(cloud->points[i].z - height) <= rounding) {
        i++;
    }
    return i == cloud->count;
}

// 1 for points on a line, 2 for points in a plane, else 3.
static int dimensions_spanned(const icp_cloud *cloud) {
    icp_matrix scatter = scatter_about(icp_cloud_centroid(cloud), cloud->points, cloud->count);
    square matrix = icp_square_from_matrix(scatter, 3);
    decomposition axes = icp_singular_values(&matrix);
    double negligible = ROUNDING * axes.value[0]; // in variance: a thousandth of the length
    return 1 + (axes.value[1] > negligible) + (axes.value[2] > negligible);
}

// The same work on both clouds, side by side. Any further threads help to build the trees.
typedef struct both_sides both_sides;
typedef icp_status side_work(const both_sides *job, prepared_cloud *cloud);

struct both_sides {
    prepared_pair *pair;
    int dimension;
    side_work *work;
    icp_status *statuses; // by side
};

static void work_on_sides(const void *context, size_t first, size_t end) {
    const both_sides *job = context;
    for (size_t side = first; side < end; side++) {
        job->statuses[side] = job->work(job, &job->pair->clouds[side]);
    }
}

static bool for_both_sides(prepared_pair *pair, int dimension, int threads, side_work *work,
                           failure *error) {
    icp_status statuses[SIDES];
    size_t points =
        pair->clouds[SOURCE].loaded.cloud.count + pair->clouds[TARGET].loaded.cloud.count;
    icp_for_blocks(SIDES, 1, thread_count(threads, points / 2), work_on_sides,
                   &(both_sides){pair, dimension, work, statuses});
    return succeeded(statuses[SOURCE], error) && succeeded(statuses[TARGET], error);
}

static icp_status make_scan(const both_sides *job, prepared_cloud *cloud) {
    icp_cloud seen_as = {cloud->used.points, cloud->used.count, job->dimension};
    icp_scan_destroy(cloud->scan);
    icp_status status = icp_scan_create(&seen_as, 1, &cloud->scan);
    if (status == ICP_OK) {
        cloud->extent = cloud->scan->extent;
    }
    return status;
}

static bool make_scans(prepared_pair *pair, int dimension, int threads, failure *error) {
    return for_both_sides(pair, dimension, threads, make_scan, error) &&
           succeeded(icp_scan_typical_patch(pair->clouds[TARGET].scan, 10, &pair->typical), error);
}

// A 2D laser's scan stored with its height has every 3D normal pointing up, so nothing would pull
// within the plane. If both lie at one height, they are solved in 2D, and still reported in 3D.
static bool treat_flat_curves(registration *job, failure *error) {
    prepared_pair *pair = &job->pair;
    const icp_cloud *target = &pair->clouds[TARGET].used;
    pair->flat_curve =
        pair->dimension == 3 && is_curve(&pair->typical) && dimensions_spanned(target) == 2;
    if (!pair->flat_curve || !job->init.planar || !lies_at_height(target, target->points[0].z) ||
        !lies_at_height(&pair->clouds[SOURCE].used, target->points[0].z)) {
        return true;
    }
    pair->flat_curve = false;
    add_note(pair->notes, (phrase){"Both clouds are outlines at one height, so only x, y and yaw "
                                   "are solved for."});
    return make_scans(pair, 2, threads_of(job), error);
}

static icp_status find_piles(const both_sides *job, prepared_cloud *cloud) {
    (void)job;
    cloud->piles = icp_cloud_find_piles(&cloud->loaded.cloud);
    return ICP_OK;
}

static icp_status downsample(const both_sides *job, prepared_cloud *cloud) {
    cloud->used = cloud->loaded.cloud;
    if (job->pair->voxel == 0 && cloud->piles.count == 0) {
        return ICP_OK;
    }
    return icp_cloud_downsample(&cloud->loaded.cloud, job->pair->voxel, &cloud->piles,
                                &cloud->used);
}

bool prepare_pair(registration *job, failure *error) {
    prepared_pair *pair = &job->pair;
    int threads = threads_of(job);
    if (json_flag(job->parameters, "drop_piles")) {
        for_both_sides(pair, pair->dimension, threads, find_piles, error);
    }
    pair->voxel = choose_voxel(job);
    if (!for_both_sides(pair, pair->dimension, threads, downsample, error) ||
        !require_points(pair, SOURCE, 3, "registration needs", error) ||
        !require_points(pair, TARGET, 3, "registration needs", error) ||
        !make_scans(pair, pair->dimension, threads, error) || !treat_flat_curves(job, error)) {
        return false;
    }
    pair->made_from = deciding_parameters(job);
    return true;
}

bool estimate_normals(registration *job, cloud_side side, failure *error) {
    prepared_cloud *cloud = &job->pair.clouds[side];
    bool needed =
        (side == SOURCE ? icp_needs_source_normals : icp_needs_target_normals)(&job->settings);
    int neighbors = (int)json_number(job->parameters, "neighbors", 0);
    if (!needed || neighbors == cloud->neighbors) {
        return true;
    }
    if (!require_points(&job->pair, side, (size_t)neighbors,
                        "with this value of neighbors, normals need", error) ||
        !succeeded(icp_scan_estimate_normals(cloud->scan, neighbors, threads_of(job)), error)) {
        return false;
    }
    cloud->neighbors = neighbors;
    return true;
}
