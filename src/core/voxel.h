// A hash table of the occupied voxels of a cloud.
#ifndef CORE_VOXEL_H
#define CORE_VOXEL_H

#include "core/algebra.h"

#include <string.h>

typedef struct {
    icp_vector cell; // floor(p / size), kept in doubles so that no coordinate can overflow it
    icp_vector sum;
    double count;
} voxel_sum;

typedef struct {
    double size;
    voxel_sum *voxels; // in order of first appearance
    size_t count;
    int32_t *slots; // open addressing: an index into `voxels`, or -1
    size_t slot_count;
} voxel_grid;

// Call icp_grid_free afterwards, whatever this returns. `piles` may be NULL.
icp_status icp_grid_build(const icp_cloud *cloud, double size, const icp_piles *piles,
                          voxel_grid *grid);
void icp_grid_free(voxel_grid *grid);

// The index of the voxel that contains the point, or -1 if that one is empty.
int32_t icp_grid_find(const voxel_grid *grid, icp_vector point);

// floor, not a cast: rounding toward zero would make the voxels along the axes twice as wide.
static inline icp_vector cell_of(icp_vector point, double size) {
    return (icp_vector){floor(point.x / size), floor(point.y / size), floor(point.z / size)};
}

static inline icp_vector voxel_centroid(const voxel_sum *cell) {
    return (icp_vector){cell->sum.x / cell->count, cell->sum.y / cell->count,
                        cell->sum.z / cell->count};
}

// Whole numbers differ only in a double's top bits, so those are folded down before multiplying.
static inline uint64_t hash_coordinate(double value, uint64_t multiplier) {
    uint64_t bits;
    value += 0.0; // turns -0 into +0
    memcpy(&bits, &value, sizeof bits);
    return (bits ^ bits >> 40) * multiplier;
}

static inline uint32_t hash_point(icp_vector point) {
    uint64_t sum = hash_coordinate(point.x, 0x9E3779B97F4A7C15U) +
                   hash_coordinate(point.y, 0xBF58476D1CE4E5B9U) +
                   hash_coordinate(point.z, 0x94D049BB133111EBU);
    return (uint32_t)(sum >> 32);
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
