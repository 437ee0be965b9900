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

// Which map points make a partner's patch.
typedef struct {
    // 0 takes all in the 27 voxels, as GenZ-ICP does. Otherwise the patch is of this many around
    // the partner, has no normal if they are too few or lie along one scan line, and where it is
    // flat the partner is moved onto it, which averages out the noise.
    int neighbors;
} patch_rule;

struct map_partners {
    const voxel_map *map;
    patch_rule rule;
    icp_scan scan;
    map_search *searches;
    voxel_average *averages; // VGICP only
};

// Like icp_run_create. The map must not change during the run, and must keep normals if the source
// needs them. The source needs no tree.
icp_status icp_run_create_on_map(const icp_scan *source, const voxel_map *map, patch_rule rule,
                                 const icp_settings *settings, icp_pose init, icp_run **run);

#endif
