// A run on a map. Its target is a scan with one point and one patch for each source point: the
// partner that the map offers it at the current pose. The rest of the loop sees no difference.
#ifndef CORE_PARTNERS_H
#define CORE_PARTNERS_H

#include "core/map.h"
#include "core/run.h"
#include "core/voxel_model.h"

// The last search for one source point. Its answer holds until the point has moved by the slack.
typedef struct {
    icp_vector from;
    double squared_slack;
    icp_vector cell;
    const float *nearest; // in the map; NULL if the 27 voxels are empty
} map_search;

struct map_partners {
    const voxel_map *map;
    int neighbors; // per patch, around the partner; 0 takes all in the 27 voxels, as GenZ-ICP does
    icp_scan scan;
    map_search *searches;
    voxel_average *averages; // VGICP only
};

typedef struct {
    float points, variance, vertical_variance;
    icp_vector centroid; // as an offset from the partner
} neighborhood;

#define OUTDOOR_VOXEL 0.5 // metres; a map with larger voxels counts as outdoors
#define MOST_NOISE 0.025F // metres, in the thickness of a flat patch
#define LEVEL_WEIGHT 0.3F // the length of the normal that a lone level ring gets

// Shares of a patch's variance.
#define POLE_SHARE 0.8F    // a pole has more than this along the vertical
#define LEVEL_SHARE 0.002F // a level ring has less than this along the vertical
#define RING_SHARE 0.05F   // across a ring, of that along it
#define FLAT_SHARE 0.1F    // through a flat patch, of that across it

enum { FEWEST_ON_POLE = 4 };

// What a patch of `neighbors` points is good for. docs/odometry.md gives the reasons.
static inline void refine_partner(const map_partners *partners, const neighborhood *shape,
                                  icp_patch *patch, icp_vector *point) {
    bool space = partners->map->dimension == 3;
    bool outdoors = space && partners->map->voxel > OUTDOOR_VOXEL;
    float thin = patch->thickness * patch->thickness;
    float middle = patch->width * patch->width;
    // Outdoors, poles and far walls are always sparse, and there is nothing better.
    patch->support =
        space && !outdoors && shape->points < (float)partners->neighbors ? INFINITY : 0;
    if (outdoors && shape->points >= FEWEST_ON_POLE &&
        shape->vertical_variance > POLE_SHARE * shape->variance) {
        return; // a pole: its normal is any level direction, and many such fix both
    }
    if (2 * shape->points < (float)partners->neighbors) {
        *patch = (icp_patch){0};
    } else if (middle < RING_SHARE * (shape->variance - thin - middle)) {
        // One ring of the scanner shows no surface. If it is level, it probably lies on the ground.
        bool level = outdoors && shape->vertical_variance < LEVEL_SHARE * shape->variance;
        *patch = level ? (icp_patch){.normal = {0, 0, LEVEL_WEIGHT}, .width = 1} : (icp_patch){0};
    } else if (!space || (thin < FLAT_SHARE * middle && patch->thickness < MOST_NOISE)) {
        // Flat, so the plane through the centroid has less noise than the nearest point.
        icp_vector normal = patch_normal(patch);
        *point = add(*point, times(dot(normal, shape->centroid), normal));
    }
}

// Like icp_run_create. The map must not change during the run, and must keep normals if the source
// needs them. The source needs no tree.
icp_status icp_run_create_on_map(const icp_scan *source, const voxel_map *map, int neighbors,
                                 const icp_settings *settings, icp_pose init, icp_run **run);

#endif
