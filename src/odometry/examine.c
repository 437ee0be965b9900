// Whether a frame can be believed: does the scan lie on the map's surfaces, and do those hold it in
// every direction? Point-to-point looks healthy even in a bare corridor, so every preset's pose is
// examined in the same way, by the default's equations.
#include "odometry/odometry.h"

#define LEAST_ON_SURFACE 0.5
// A motion is held if this share of the pairs, and at least one per dimension, face it squarely.
#define LEAST_WITNESS_SHARE 0.0008
#define LEAST_CONFIRMED 0.2
#define AFTER_A_SLIDE 1.4 // times both, or a stray normal or two would cut a slide into pieces

// Noise grows bumps on the map's walls, and those seem to resist a slide. The scan has other noise,
// so its own normals do not confirm them. This is the share of the resistance that they do confirm.
static double confirmed_share(const icp_run *run, twist motion) {
    double claimed = 0;
    double confirmed = 0;
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        if (run->pairs[i].weight > 0 && has_normal(&run->source->patches[i])) {
            icp_vector x = transform(run->state.pose, run->source->cloud.points[i]);
            icp_vector lever = times(1 / run->radius, subtract(x, run->centre));
            icp_vector velocity = add(first_half(motion), cross(second_half(motion), lever));
            icp_vector normal = snap_normal(run, patch_normal(&run->target->patches[i]));
            icp_vector own = apply(run->state.pose.rotation, patch_normal(&run->source->patches[i]));
            double push = run->pairs[i].weight * dot(normal, velocity);
            claimed += push * dot(normal, velocity);
            confirmed += push * dot(own, velocity) * dot(own, normal);
        }
    }
    return confirmed / claimed;
}

static void find_free_motions(const icp_run *run, double strictness, icp_frame *frame) {
    const icp_cloud *source = &run->source->cloud;
    double witnesses = strictness * fmax(source->dimension, LEAST_WITNESS_SHARE * (double)source->count);
    square hessian = icp_hessian(&run->sums.equations);
    constraints out_of_plane = icp_locked_motions(run);
    hessian = icp_restrict(&hessian, &out_of_plane);
    for (int i = 0; i < out_of_plane.count; i++) { // these sort first, and are skipped
        square_add_outer(&hessian, 10 * (double)source->count, out_of_plane.rows[i]);
    }
    decomposition eigen = icp_singular_values(&hessian);
    for (int i = ICP_AXES - 1; i >= out_of_plane.count; i--) {
        if (eigen.value[i] < witnesses || confirmed_share(run, eigen.right[i]) < strictness * LEAST_CONFIRMED) {
            icp_free_motion motion = icp_describe_motion(run->centre, diagonal(1 / run->radius), eigen.right[i]);
            memcpy(frame->free[frame->free_count++], motion.twist, sizeof motion.twist);
        }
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
    find_free_motions(run, odometry->was_sliding ? AFTER_A_SLIDE : 1, frame);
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

static icp_status examine(icp_odometry *odometry) {
    const icp_odometry_settings *settings = &odometry->settings;
    icp_status status = icp_scan_estimate_normals(odometry->source, settings->dimension == 3 ? 8 : 4, settings->registration.threads);
    bool same_equations = adapts_voxel(odometry) && settings->neighbors > 0 && settings->registration.method == ICP_POINT_TO_PLANE && settings->registration.degeneracy == ICP_SNAP;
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
