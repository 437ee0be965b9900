// The scan pipeline: predict, prepare, register, add to the map, and examine. Every preset runs
// these same stages with other settings. docs/odometry.md walks through them.
#include "odometry/odometry.h"

#include <stdlib.h>

enum { MOST_DROPPED_SCANS = 30 }; // after a longer gap, the recording was probably paused
#define FRAGMENT 0.1              // of the usual number of points

// The sensor goes on as it did, unless the wheels know better.
static icp_pose predict(icp_odometry *odometry, const icp_sweep *sweep) {
    double elapsed = odometry->frames > 0 ? sweep->time - odometry->time : 0;
    double periods = odometry->period > 0 ? round(elapsed / odometry->period) : 1;
    odometry->periods = periods > 1 && periods <= MOST_DROPPED_SCANS ? periods : 1;
    if (elapsed > 0) {
        double latest = elapsed / odometry->periods;
        odometry->period += (odometry->period > 0 ? 0.1 : 1) * (latest - odometry->period);
    }
    odometry->time = sweep->time;
    if (sweep->motion != NULL) {
        odometry->periods = 1;
        odometry->motion = *sweep->motion;
        odometry->motion_known = true;
    }
    icp_pose step = icp_pose_share(odometry->motion, odometry->frames > 0 ? odometry->periods : 0);
    return icp_pose_compose(odometry->pose, step);
}

static void forget_frame(icp_odometry *odometry) {
    icp_run_destroy(odometry->run);
    icp_scan_destroy(odometry->source);
    icp_scan_destroy(odometry->map_scan);
    icp_cloud_free(&odometry->source_cloud);
    icp_cloud_free(&odometry->map_cloud);
    icp_cloud_free(&odometry->raw.cloud);
    free(odometry->raw.phases);
    odometry->raw.phases = NULL;
    odometry->run = NULL;
    odometry->source = odometry->map_scan = NULL;
}

// A scan that was cut off or blocked fits in many places, and the prediction is the safer guess.
static bool is_fragment(icp_odometry *odometry) {
    double points = (double)odometry->map_cloud.count;
    bool fragment = points < FRAGMENT * odometry->usual_points;
    update_usual(&odometry->usual_points, points);
    return fragment;
}

icp_status icp_odometry_begin(icp_odometry *odometry, const icp_sweep *sweep) {
    forget_frame(odometry);
    odometry->prediction = predict(odometry, sweep);
    odometry->frame = (icp_frame){.state = {.pose = odometry->prediction,
                                            .rmse = NAN,
                                            .coverage = NAN,
                                            .alpha = NAN,
                                            .condition_number = NAN,
                                            .threshold = NAN},
                                  .on_surface = NAN};
    icp_status status = icp_prepare_scan(odometry, sweep);
    if (status != ICP_OK || odometry->source == NULL) {
        odometry->frame.tracking = ICP_NO_SCAN;
        return status;
    }
    if (odometry->settings.recover && is_fragment(odometry)) {
        forget_frame(odometry);
        odometry->frame.tracking = ICP_LOST;
        return ICP_OK;
    }
    status = icp_adapt_map(odometry);
    if (status != ICP_OK || odometry->map.point_count == 0) {
        odometry->frame.tracking = odometry->frames > 0 ? ICP_LOST : ICP_TRACKED;
        return status;
    }
    icp_settings settings = icp_frame_settings(odometry);
    status = icp_run_create_on_map(odometry->source, &odometry->map, odometry->settings.neighbors,
                                   &settings, odometry->prediction, &odometry->run);
    return status ? status : icp_mark_rails(odometry, odometry->run);
}

static void register_scan(icp_odometry *odometry) {
    while (icp_run_step(odometry->run)) {
    }
    if (odometry->settings.recover) {
        icp_recover(odometry);
    }
    odometry->frame.state = *icp_run_state(odometry->run);
    odometry->frame.state.pairs = NULL;
    odometry->well_held = follows_scene(odometry) && odometry->run->weak_count == 0;
    icp_note_deviation(odometry, odometry->frame.state.pose);
}

// The motion that was found deskews better than the predicted one. And the first scan could not be
// deskewed at all, so once the motion is known it makes way for the second.
static void deskew_again(icp_odometry *odometry) {
    icp_deskew(&odometry->raw, odometry->motion, odometry->map_cloud.points);
    if (!odometry->motion_known) {
        icp_map_free(&odometry->map);
    }
}

static icp_status add_to_map(icp_odometry *odometry) {
    if (odometry->settings.deskew_twice && odometry->run != NULL && odometry->raw.phases != NULL) {
        deskew_again(odometry);
    }
    const icp_scan *scan = odometry->map_scan ? odometry->map_scan : odometry->source;
    const icp_patch *patches = scan && odometry->map.with_normals ? icp_scan_patches(scan) : NULL;
    icp_status status = icp_map_add(&odometry->map, &odometry->map_cloud, patches, odometry->pose);
    icp_map_crop(&odometry->map, odometry->pose.translation, odometry->settings.max_range);
    return status;
}

icp_status icp_odometry_finish(icp_odometry *odometry, icp_pose *found) {
    if (odometry->run != NULL) {
        register_scan(odometry);
    }
    icp_pose pose = odometry->frame.state.pose;
    pose.rotation = icp_rotation_repair(pose.rotation); // or rounding would add up
    if (odometry->frames++ > 0) {
        icp_pose step = icp_pose_compose(icp_pose_inverse(odometry->pose), pose);
        odometry->motion = icp_pose_share(step, 1 / odometry->periods);
    }
    odometry->pose = pose;
    icp_status status = add_to_map(odometry);
    odometry->motion_known |= odometry->run != NULL;
    icp_frame *frame = &odometry->frame;
    frame->state.pose = *found = pose;
    frame->deskewed = odometry->raw.phases != NULL;
    frame->voxel = odometry->map.voxel;
    frame->source_points = odometry->source_cloud.count;
    frame->map_points = odometry->map.point_count;
    return status;
}

static bool valid(const icp_odometry_settings *settings) {
    return (settings->dimension == 2 || settings->dimension == 3) && settings->voxel >= 0 &&
           settings->source_voxel > 0 && settings->map_fineness >= 1 &&
           settings->points_per_voxel >= 1 &&
           settings->points_per_voxel <= ICP_MAX_POINTS_PER_VOXEL && settings->neighbors >= 0 &&
           settings->max_range > settings->min_range;
}

icp_status icp_odometry_create(const icp_odometry_settings *settings, icp_odometry **odometry) {
    *odometry = valid(settings) ? malloc(sizeof **odometry) : NULL;
    if (*odometry == NULL) {
        return valid(settings) ? ICP_OUT_OF_MEMORY : ICP_BAD_ARGUMENT;
    }
    **odometry = (icp_odometry){.settings = *settings,
                                .map = icp_empty_map(settings),
                                .source_voxel = settings->source_voxel *
                                                (settings->voxel > 0 ? settings->voxel : 1),
                                .pose = icp_pose_identity(),
                                .motion = icp_pose_identity()};
    return ICP_OK;
}

void icp_odometry_destroy(icp_odometry *odometry) {
    if (odometry != NULL) {
        forget_frame(odometry);
        icp_map_free(&odometry->map);
        icp_map_free(&odometry->examined.map);
        free(odometry);
    }
}

icp_run *icp_odometry_run(const icp_odometry *odometry) {
    return odometry->run;
}

const icp_cloud *icp_odometry_scan(const icp_odometry *odometry) {
    return &odometry->map_cloud;
}

icp_status icp_odometry_map(const icp_odometry *odometry, icp_cloud *map) {
    return icp_map_points(&odometry->map, map);
}
