// A map that grows scan by scan: a few points in each voxel. A tree would have to be rebuilt for
// every scan, while here a point's neighbours are simply those in the 3 x 3 x 3 voxels around it.
#ifndef CORE_MAP_H
#define CORE_MAP_H

#include "core/cells.h"

enum {
    BLOCK_SIDE = 4, // voxels
    BLOCK_VOXELS = BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE
};

// Voxels are hashed in blocks, so that the 27 around a point take three look-ups on average.
// Voxel (x, y, z) of a block has the number x + 4 y + 16 z.
typedef struct {
    uint64_t occupied; // a bit per voxel
    // A voxel's record holds all its x, then all y and all z, measured from the block's corner;
    // then the normals likewise, and the counts of averaged points, if the map keeps those.
    float *records;
    uint8_t record[BLOCK_VOXELS], count[BLOCK_VOXELS];
} map_block;

typedef struct {
    int dimension;
    double voxel;
    int points_per_voxel;
    double spacing;    // a point this near to one in its voxel is not added
    bool with_normals; // for GICP and VGICP
    int averaged;      // how many such points are averaged into the one that is there

    // Starts zeroed:
    cell_table table;
    map_block *blocks; // by the table's numbers
    size_t block_count, point_count;
} voxel_map;

// Adds the cloud's points at this pose. `patches` are needed if the map keeps normals.
icp_status icp_map_add(voxel_map *map, const icp_cloud *cloud, const icp_patch *patches,
                       icp_pose pose);

// Forgets the blocks that lie wholly beyond `radius`.
void icp_map_crop(voxel_map *map, icp_vector centre, double radius);

icp_status icp_map_points(const voxel_map *map, icp_cloud *cloud);
void icp_map_free(voxel_map *map); // leaves it empty and usable

static inline size_t record_size(const voxel_map *map) {
    return (size_t)(3 + 3 * map->with_normals + (map->averaged > 1)) *
           (size_t)map->points_per_voxel;
}

static inline float *record_of(const voxel_map *map, const map_block *block, int voxel) {
    return block->records + block->record[voxel] * record_size(map);
}

// `values` points at an x in a record: of a point, or of a normal.
static inline icp_vector stored_vector(const voxel_map *map, const float *values) {
    size_t stride = (size_t)map->points_per_voxel;
    return (icp_vector){values[0], values[stride], values[2 * stride]};
}

static inline icp_vector stored_normal(const voxel_map *map, const float *point) {
    return stored_vector(map, point + 3 * (size_t)map->points_per_voxel);
}

#endif
