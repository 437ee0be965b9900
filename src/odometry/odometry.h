// The inside of the odometry, and the stages that the pipeline in odometry.c is made of.
#ifndef ODOMETRY_ODOMETRY_H
#define ODOMETRY_ODOMETRY_H

#include "core/partners.h"

// How far the poses have been from their predictions.
typedef struct {
    double squares, count;
} deviation_sums;

// Points as the sensor saw them.
typedef struct {
    icp_cloud cloud;
    double *phases; // when each was seen, from 0 to 1 over the sweep; NULL if that is unknown
} raw_cloud;

// What examine.c remembers.
typedef struct {
    voxel_map map;     // only for the published methods
    double on_surface; // lately
    bool sliding;
} examination;

struct icp_odometry {
    icp_odometry_settings settings;
    voxel_map map;
    double source_voxel;
    double resolution;   // the size of the details that count in this scene
    double usual_fit;    // the share of the source that has lately fitted
    double usual_points; // of the map cloud
    bool well_held;      // the last scan had no weak direction, so half of the points will do
    deviation_sums deviations;
    examination examined;

    size_t frames;         // finished
    icp_pose pose, motion; // of the last frame; the motion is per period
    bool motion_known;
    double time, period;

    // The frame in hand.
    icp_pose prediction;
    double periods; // since the last frame: more than 1 if scans were dropped
    raw_cloud raw;  // the map cloud before deskewing
    icp_cloud map_cloud, source_cloud;
    icp_scan *source, *map_scan; // the second only for normals that the source lacks
    icp_run *run;                // NULL while there is no map or no scan
    icp_frame frame;
};

// What is usual: a running mean over about the last three frames.
static inline void update_usual(double *usual, double latest) {
    *usual += 0.3 * (latest - *usual);
}

// Whether the voxel and the thinning follow the scene by our own rules, not by a published one.
static inline bool follows_scene(const icp_odometry *odometry) {
    return odometry->settings.voxel == 0;
}

static inline voxel_map icp_empty_map(const icp_odometry_settings *settings) {
    return (voxel_map){.dimension = settings->dimension,
                       .voxel = settings->voxel,
                       .points_per_voxel = settings->points_per_voxel,
                       .spacing = settings->spacing * settings->voxel,
                       .with_normals = icp_needs_source_normals(&settings->registration),
                       .averaged = settings->averaged};
}

// prepare.c: makes the map cloud and the source.
icp_status icp_prepare_scan(icp_odometry *odometry, const icp_sweep *sweep);

// deskew.c: the first returns false if the times do not tell the points apart.
bool icp_find_phases(const icp_sweep *sweep, const int32_t *kept, size_t count, double *phases);
void icp_deskew(const raw_cloud *raw, icp_pose motion, icp_vector *points);

// adapt.c
icp_status icp_resize_map(voxel_map *map, double voxel, double spacing);
icp_status icp_adapt_map(icp_odometry *odometry);
icp_settings icp_scale_settings(icp_settings settings, double factor); // all of its lengths
icp_settings icp_frame_settings(const icp_odometry *odometry);
void icp_note_deviation(icp_odometry *odometry, icp_pose pose);

// rails.c: for a run that snaps, and has measured its pairs.
icp_status icp_mark_rails(const icp_odometry *odometry, icp_run *run);

// witnesses.c: the source needs its normals.
void icp_find_free_motions(icp_run *run, int strictness, icp_twists *free_motions);

// recover.c
void icp_recover(icp_odometry *odometry);

#endif
