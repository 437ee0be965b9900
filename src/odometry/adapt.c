// What follows the scene and the motion: the map's voxel, the threshold and the kernel's scale.
#include "odometry/odometry.h"

// KISS-ICP's starting deviation, and the least one that it counts.
#define FIRST_DEVIATION 2.0
#define LEAST_DEVIATION 0.1

#define DETAIL_SHARE 0.015 // of the radius that holds half of the source
#define FINEST_DETAIL 0.075
#define COARSEST_DETAIL 0.36

icp_status icp_resize_map(voxel_map *map, double voxel, double spacing) {
    if (voxel == map->voxel) {
        return ICP_OK;
    }
    icp_cloud points;
    icp_status status = icp_map_points(map, &points);
    if (status == ICP_OK) {
        icp_map_free(map);
        map->voxel = voxel;
        map->spacing = spacing * voxel;
        status = icp_map_add(map, &points, NULL, icp_pose_identity());
    }
    icp_cloud_free(&points);
    return status;
}

// A corridor's pilasters need fine details, and a street's speed needs a wide reach. The map is
// rebuilt only when the scene has changed by a factor of two.
icp_status icp_adapt_map(icp_odometry *odometry) {
    double wanted =
        fmin(fmax(DETAIL_SHARE * odometry->source->extent.radius, FINEST_DETAIL), COARSEST_DETAIL);
    if (wanted < 2 * odometry->resolution && odometry->resolution < 2 * wanted) {
        return ICP_OK;
    }
    odometry->resolution = wanted;
    double spacing = odometry->settings.spacing;
    return follows_scene(odometry)
               ? icp_resize_map(&odometry->map, wanted / fmax(spacing, 0.05), spacing)
               : ICP_OK;
}

// GenZ-ICP follows an older KISS-ICP, which learns nothing until the sensor has left its start.
static bool still_waits(const icp_odometry *odometry, icp_pose pose) {
    return odometry->settings.threshold_rule == ICP_GENZ_THRESHOLD &&
           length(pose.translation) <= 5 * LEAST_DEVIATION;
}

// The root mean square of how far the predictions were off.
static double deviation(const icp_odometry *odometry) {
    deviation_sums past = odometry->deviations;
    if (odometry->settings.threshold_rule == ICP_KISS_THRESHOLD) { // counts its first guess too
        return sqrt((past.squares + FIRST_DEVIATION * FIRST_DEVIATION) / (past.count + 1));
    }
    return past.count == 0 || still_waits(odometry, odometry->pose)
               ? FIRST_DEVIATION
               : sqrt(past.squares / past.count);
}

void icp_note_deviation(icp_odometry *odometry, icp_pose pose) {
    double turn = icp_rotation_difference(pose.rotation, odometry->prediction.rotation);
    double off = distance_between(pose.translation, odometry->prediction.translation) +
                 2 * odometry->settings.max_range * sin(turn / 2);
    if (off > LEAST_DEVIATION && !still_waits(odometry, pose)) {
        odometry->deviations.squares += off * off;
        odometry->deviations.count++;
    }
}

icp_settings icp_scale_settings(icp_settings settings, double factor) {
    for (int stage = 0; stage < settings.stages; stage++) {
        settings.thresholds[stage] *= factor;
    }
    settings.kernel_scale *= factor;
    settings.translation_tolerance *= factor;
    return settings;
}

icp_settings icp_frame_settings(const icp_odometry *odometry) {
    icp_settings settings = odometry->settings.registration;
    icp_threshold_rule rule = odometry->settings.threshold_rule;
    if (rule == ICP_VOXEL_THRESHOLD) {
        return icp_scale_settings(settings, odometry->map.voxel);
    }
    double sigma = deviation(odometry);
    settings.stages = 1;
    settings.thresholds[0] = 3 * sigma;
    // Both write Geman-McClure with the square of our scale.
    settings.kernel_scale = sqrt(rule == ICP_KISS_THRESHOLD ? sigma : sigma / 3);
    return settings;
}
