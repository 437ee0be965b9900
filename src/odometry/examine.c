// Whether a frame can be believed: does the scan lie on the map's surfaces, and do those hold it in
// every direction? Point-to-point looks healthy even in a bare corridor, so every preset's pose is
// examined in the same way, by the default's equations.
#include "odometry/odometry.h"

#define LEAST_ON_SURFACE 0.5

// How many pairs must face a motion squarely for it to count as held: one per dimension, and more
// to end a slide, since a stray normal or two would otherwise cut it into pieces.
static double fewest_witnesses(const icp_odometry *odometry) {
    return odometry->settings.dimension * (odometry->was_sliding ? 1.5 : 1);
}

static void find_free_motions(const icp_run *run, double witnesses, icp_frame *frame) {
    square hessian = icp_hessian(&run->sums.equations);
    constraints out_of_plane = icp_locked_motions(run);
    hessian = icp_restrict(&hessian, &out_of_plane);
    for (int i = 0; i < out_of_plane.count; i++) {
        square_add_outer(&hessian, 2 * witnesses, out_of_plane.rows[i]);
    }
    decomposition eigen = icp_singular_values(&hessian);
    for (int i = ICP_AXES - 1; i >= 0 && eigen.value[i] < witnesses; i--) {
        icp_free_motion motion =
            icp_describe_motion(run->centre, diagonal(1 / run->radius), eigen.right[i]);
        memcpy(frame->free[frame->free_count++], motion.twist, sizeof motion.twist);
    }
}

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

static void judge_frame(icp_odometry *odometry, const icp_run *run) {
    icp_frame *frame = &odometry->frame;
    frame->on_surface = share_on_surface(run, odometry->resolution);
    find_free_motions(run, fewest_witnesses(odometry), frame);
    odometry->was_sliding = frame->free_count > 0;
    frame->tracking = frame->free_count > 0 ? ICP_SLIDING : ICP_TRACKED;
    if (frame->on_surface < LEAST_ON_SURFACE || frame->state.stop == ICP_TOO_FEW_PAIRS) {
        frame->tracking = ICP_LOST;
    }
}

static icp_status judge_on_witness_map(icp_odometry *odometry, const icp_odometry_settings *ours) {
    icp_settings settings = icp_scale_settings(ours->registration, odometry->witness_map.voxel);
    settings.stages = 1;
    settings.threads = odometry->settings.registration.threads;
    icp_run *run = NULL;
    icp_status status = icp_run_create_on_map(odometry->source, &odometry->witness_map,
                                              ours->neighbors, &settings, odometry->pose, &run);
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
    voxel_map *map = &odometry->witness_map;
    if (map->voxel == 0) {
        *map = icp_empty_map(&ours);
    }
    icp_status status = icp_resize_map(map, odometry->resolution / ours.spacing, ours.spacing);
    if (status == ICP_OK && odometry->run != NULL) {
        status = judge_on_witness_map(odometry, &ours);
    }
    status = status ? status : icp_map_add(map, &odometry->map_cloud, NULL, odometry->pose);
    icp_map_crop(map, odometry->pose.translation, odometry->settings.max_range);
    return status;
}

icp_status icp_odometry_examine(icp_odometry *odometry, icp_frame *frame) {
    icp_status status = ICP_OK;
    const icp_odometry_settings *settings = &odometry->settings;
    bool same_equations = adapts_voxel(odometry) && settings->neighbors > 0 &&
                          settings->registration.method == ICP_POINT_TO_PLANE &&
                          settings->registration.degeneracy == ICP_SNAP;
    if (same_equations && odometry->run != NULL) {
        judge_frame(odometry, odometry->run);
    } else if (!same_equations && odometry->source != NULL) {
        status = examine_apart(odometry);
    }
    *frame = odometry->frame;
    return status;
}
