// The published methods, and our own, as settings of the one pipeline.
#include "odometry/odometry.h"

// What KISS-ICP and GenZ-ICP share.
static icp_odometry_settings published(int dimension) {
    icp_odometry_settings settings = {.dimension = dimension, .max_range = 100};
    settings.registration = icp_default_settings();
    settings.registration.kernel = ICP_GEMAN_MCCLURE;
    settings.registration.translation_tolerance = settings.registration.rotation_tolerance = 1e-4;
    return settings;
}

static icp_odometry_settings kiss(int dimension, icp_surroundings surroundings) {
    icp_odometry_settings settings = published(dimension);
    settings.deskew = true;
    settings.voxel = surroundings == ICP_INDOORS ? 0.25 : 1;
    settings.points_per_voxel = 20;
    settings.spacing = dimension == 3 ? 1 / sqrt(20) : 1 / 20.0;
    settings.source_voxel = 1.5;
    settings.map_fineness = 3;
    settings.threshold_rule = ICP_KISS_THRESHOLD;
    settings.registration.max_iterations = 500;
    return settings;
}

// A wall crosses only three of the nine cells in 2D, so each must hold more points.
static icp_odometry_settings genz(int dimension, icp_surroundings surroundings) {
    icp_odometry_settings settings = published(dimension);
    bool indoors = surroundings == ICP_INDOORS;
    settings.min_range = surroundings == ICP_KITTI ? 5 : 0.5;
    settings.voxel = indoors ? 0.25 : 0.6;
    settings.points_per_voxel = indoors ? 1 : 3;
    settings.source_points = indoors ? 2000 : 3000;
    settings.source_voxel = 1;
    settings.map_fineness = 2;
    settings.threshold_rule = ICP_GENZ_THRESHOLD;
    settings.registration.method = ICP_GENZ;
    settings.registration.planarity_threshold = surroundings == ICP_KITTI ? 0.18 : 0.2;
    if (dimension == 2) {
        settings.points_per_voxel = 4;
        settings.spacing = 0.2;
        settings.registration.planarity_threshold = 0.1;
    }
    return settings;
}

// The defaults of small_gicp.
static icp_odometry_settings gicp(int dimension, icp_surroundings surroundings) {
    icp_odometry_settings settings = published(dimension);
    settings.voxel = surroundings == ICP_INDOORS ? 0.5 : 1;
    settings.points_per_voxel = 20;
    settings.spacing = 0.1;
    settings.source_voxel = 0.25;
    settings.map_fineness = 1;
    settings.registration.method = ICP_GICP;
    settings.registration.kernel = ICP_NO_KERNEL;
    settings.registration.thresholds[0] = 1;
    settings.registration.max_iterations = 20;
    settings.registration.translation_tolerance = 1e-3;
    settings.registration.rotation_tolerance = 0.1 * DEGREE;
    return settings;
}

// A voxel holds about a dozen points of a wall: in a row in 2D, in a square in 3D.
static icp_odometry_settings ours(int dimension) {
    icp_odometry_settings settings = published(dimension);
    settings.deskew = settings.deskew_twice = settings.recover = true;
    settings.points_per_voxel = dimension == 3 ? 16 : 32;
    settings.spacing = dimension == 3 ? 0.3 : 0.1;
    settings.averaged = 20;
    settings.source_points = 5000;
    settings.source_voxel = 0.5;
    settings.map_fineness = 2.5;
    settings.neighbors = dimension == 3 ? 12 : 5;
    icp_settings *registration = &settings.registration;
    registration->method = ICP_POINT_TO_PLANE;
    registration->degeneracy = ICP_SNAP;
    registration->stages = 2;
    registration->thresholds[0] = 5;
    registration->thresholds[1] = 1;
    registration->kernel_scale = 0.8 * settings.spacing;
    registration->prior = 0.3;
    registration->max_iterations = 40;
    registration->translation_tolerance = 0.005 * settings.spacing;
    return settings;
}

icp_odometry_settings icp_odometry_preset(icp_preset preset, int dimension,
                                          icp_surroundings surroundings) {
    if (preset == ICP_PRESET_DEFAULT) {
        return ours(dimension);
    }
    if (preset == ICP_PRESET_KISS) {
        return kiss(dimension, surroundings);
    }
    if (preset == ICP_PRESET_GICP || preset == ICP_PRESET_VGICP) {
        icp_odometry_settings settings = gicp(dimension, surroundings);
        settings.registration.method = preset == ICP_PRESET_GICP ? ICP_GICP : ICP_VGICP;
        return settings;
    }
    // The GenZ-ICP paper runs the rest inside its own pipeline.
    icp_odometry_settings settings = genz(dimension, surroundings);
    icp_settings *registration = &settings.registration;
    registration->alpha = preset == ICP_PRESET_GENZ_FIXED_ALPHA ? 0.5 : -1;
    registration->method = preset <= ICP_PRESET_GENZ_FIXED_ALPHA ? ICP_GENZ : ICP_POINT_TO_PLANE;
    if (preset >= ICP_PRESET_ZHANG) {
        registration->degeneracy = preset == ICP_PRESET_ZHANG ? ICP_REMAP : ICP_XICP;
    }
    return settings;
}
