// Makes the two clouds ready for registration, and keeps that work for as long as it applies.
#include "run/registration.h"

void forget_pair(prepared_pair *pair) {
    cJSON_Delete(pair->made_from);
    cJSON_Delete(pair->notes);
    icp_judge_destroy(pair->judge);
    for (cloud_side side = SOURCE; side < SIDES; side++) {
        icp_scan_destroy(pair->clouds[side].scan);
        icp_cloud_free(&pair->clouds[side].used);
        icp_cloud_free(&pair->clouds[side].loaded.cloud);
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

static bool prepare_cloud(prepared_pair *pair, cloud_side side, int threads, failure *error) {
    prepared_cloud *cloud = &pair->clouds[side];
    if (!succeeded(
            icp_cloud_downsample(&cloud->loaded.cloud, pair->voxel, &cloud->piles, &cloud->used),
            error) ||
        !require_points(pair, side, 3, "registration needs", error)) {
        return false;
    }
    cloud->extent = icp_cloud_extent(&cloud->used, NULL);
    return succeeded(icp_scan_create(&cloud->used, threads, &cloud->scan), error);
}

bool prepare_pair(registration *job, failure *error) {
    prepared_pair *pair = &job->pair;
    for (cloud_side side = SOURCE; side < SIDES && json_flag(job->parameters, "drop_piles");
         side++) {
        pair->clouds[side].piles = icp_cloud_find_piles(&pair->clouds[side].loaded.cloud);
    }
    pair->voxel = choose_voxel(job);
    if (!prepare_cloud(pair, SOURCE, threads_of(job), error) ||
        !prepare_cloud(pair, TARGET, threads_of(job), error) ||
        !succeeded(icp_scan_typical_patch(pair->clouds[TARGET].scan, 10, &pair->typical), error)) {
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
