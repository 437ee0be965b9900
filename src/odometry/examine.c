// Whether a frame can be believed: does the scan lie on the map's surfaces, and do those hold it in
// every direction? Point-to-point looks healthy even in a bare corridor, so every preset's pose is
// examined in the same way, by the default's equations.
#include "odometry/odometry.h"

#define LEAST_ON_SURFACE 0.5
#define SUDDEN_FALL 0.7 // of the usual share on surfaces; the ground alone can be half of a scan

// Near a patch's plane or, where the map has no normal, near its point.
static double share_on_surface(const icp_run *run, double resolution) {
    double on_surface = 0;
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        const icp_pair *pair = &run->pairs[i];
        on_surface += pair->weight > 0.1 &&
                      (has_normal(&run->target->patches[i]) || pair->distance < 2 * resolution);
    }
    return on_surface / (double)run->source->cloud.count;
}

static void judge_frame(icp_odometry *odometry, icp_run *run) {
    icp_frame *frame = &odometry->frame;
    examination *past = &odometry->examined;
    frame->on_surface = share_on_surface(run, odometry->resolution);
    // It takes twice the evidence to end a slide, or a few stray normals would cut it into pieces.
    icp_find_free_motions(run, past->sliding ? 2 : 1, &frame->free);
    past->sliding = frame->free.count > 0;
    frame->tracking = past->sliding ? ICP_SLIDING : ICP_TRACKED;
    if (frame->on_surface < fmax(LEAST_ON_SURFACE, SUDDEN_FALL * past->on_surface) ||
        frame->state.stop == ICP_TOO_FEW_PAIRS) {
        frame->tracking = ICP_LOST;
    }
    update_usual(&past->on_surface, frame->on_surface);
}

static icp_status judge_on_finer_map(icp_odometry *odometry, const icp_odometry_settings *ours) {
    const voxel_map *map = &odometry->examined.map;
    icp_settings settings = icp_scale_settings(ours->registration, map->voxel);
    settings.stages = 1;
    settings.threads = odometry->settings.registration.threads;
    icp_run *run = NULL;
    icp_status status = icp_run_create_on_map(odometry->source, map, ours->neighbors, &settings,
                                              odometry->pose, &run);
    status = status ? status : icp_mark_rails(odometry, run);
    if (status == ICP_OK) {
        judge_frame(odometry, run);
    }
    icp_run_destroy(run);
    return status;
}

// The map of a published method is too coarse to show a door frame, so a finer one is kept.
static icp_status examine_apart(icp_odometry *odometry) {
    icp_odometry_settings ours =
        icp_odometry_preset(ICP_PRESET_DEFAULT, odometry->settings.dimension, ICP_INDOORS);
    voxel_map *map = &odometry->examined.map;
    if (map->voxel == 0) {
        *map = icp_empty_map(&ours);
    }
    icp_status status = icp_resize_map(map, odometry->resolution / ours.spacing, ours.spacing);
    if (status == ICP_OK && odometry->run != NULL) {
        status = judge_on_finer_map(odometry, &ours);
    }
    status = status ? status : icp_map_add(map, &odometry->map_cloud, NULL, odometry->pose);
    icp_map_crop(map, odometry->pose.translation, odometry->settings.max_range);
    return status;
}

static icp_status examine(icp_odometry *odometry) {
    const icp_odometry_settings *settings = &odometry->settings;
    icp_status status = icp_scan_estimate_normals(
        odometry->source, settings->dimension == 3 ? 8 : 4, settings->registration.threads);
    bool same_equations = follows_scene(odometry) && settings->neighbors > 0 &&
                          settings->registration.method == ICP_POINT_TO_PLANE &&
                          settings->registration.degeneracy == ICP_SNAP;
    if (status == ICP_OK && same_equations && odometry->run != NULL) {
        judge_frame(odometry, odometry->run);
    }
    return status || same_equations ? status : examine_apart(odometry);
}

icp_status icp_odometry_examine(icp_odometry *odometry, icp_frame *frame) {
    icp_status status = odometry->source ? examine(odometry) : ICP_OK;
    *frame = odometry->frame;
    return status;
}
