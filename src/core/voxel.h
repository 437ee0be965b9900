// The occupied voxels of a cloud.
#ifndef CORE_VOXEL_H
#define CORE_VOXEL_H

#include "core/cells.h"

typedef struct {
    icp_vector sum;
    int32_t count;
    bool has_pile;
} voxel_sum;

typedef struct {
    double size;
    cell_table table;
    voxel_sum *voxels; // by the table's numbers
} voxel_grid;

// Call icp_grid_free afterwards, whatever this returns. `piles` may be NULL.
icp_status icp_grid_build(const icp_cloud *cloud, double size, const icp_piles *piles,
                          voxel_grid *grid);
void icp_grid_free(voxel_grid *grid);

// The points to keep: the first of each voxel, as in KISS-ICP, among those whose distance from the
// origin lies between the ranges.
typedef struct {
    double size, min_range, max_range;
} thinning;

// Lists their indices, for which `kept` needs as many places as the cloud has points.
icp_status icp_cloud_thin(const icp_cloud *cloud, thinning rule, int32_t *kept, size_t *count);

static inline icp_vector voxel_centroid(const voxel_sum *cell) {
    return (icp_vector){cell->sum.x / cell->count, cell->sum.y / cell->count,
                        cell->sum.z / cell->count};
}

static inline bool in_pile(const icp_piles *piles, icp_vector point) {
    for (int i = 0; piles != NULL && i < piles->count; i++) {
        if (same_point(point, piles->places[i])) {
            return true;
        }
    }
    return false;
}

#endif
