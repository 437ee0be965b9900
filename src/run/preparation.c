// Makes the two clouds ready for registration, and keeps that work for as long as it applies.
#include "core/algebra.h"
#include "core/scan.h"
#include "core/square.h"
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

static bool make_scans(prepared_pair *pair, int dimension, int threads, failure *error) {
    for (cloud_side side = SOURCE; side < SIDES; side++) {
        prepared_cloud *cloud = &pair->clouds[side];
        icp_cloud seen_as = {cloud->used.points, cloud->used.count, dimension};
        icp_scan_destroy(cloud->scan);
        if (!succeeded(icp_scan_create(&seen_as, threads, &cloud->scan), error)) {
            return false;
        }
    }
    return succeeded(icp_scan_typical_patch(pair->clouds[TARGET].scan, 10, &pair->typical), error);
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
    cJSON_AddItemToArray(pair->notes, cJSON_CreateString("Both clouds are outlines at one height, "
                                                         "so only x, y and yaw are solved for."));
    return make_scans(pair, 2, threads_of(job), error);
}

static bool prepare_cloud(prepared_pair *pair, cloud_side side, failure *error) {
    prepared_cloud *cloud = &pair->clouds[side];
    bool keeps_all = pair->voxel == 0 && cloud->piles.count == 0;
    cloud->used = keeps_all ? cloud->loaded.cloud : cloud->used;
    if (!(keeps_all || succeeded(icp_cloud_downsample(&cloud->loaded.cloud, pair->voxel,
                                                      &cloud->piles, &cloud->used),
                                 error)) ||
        !require_points(pair, side, 3, "registration needs", error)) {
        return false;
    }
    cloud->extent = icp_cloud_extent(&cloud->used, NULL);
    return true;
}

bool prepare_pair(registration *job, failure *error) {
    prepared_pair *pair = &job->pair;
    for (cloud_side side = SOURCE; side < SIDES && json_flag(job->parameters, "drop_piles");
         side++) {
        pair->clouds[side].piles = icp_cloud_find_piles(&pair->clouds[side].loaded.cloud);
    }
    pair->voxel = choose_voxel(job);
    if (!prepare_cloud(pair, SOURCE, error) || !prepare_cloud(pair, TARGET, error) ||
        !make_scans(pair, pair->dimension, threads_of(job), error) ||
        !treat_flat_curves(job, error)) {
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
