// Voxel downsampling in one pass over the points, without sorting.
#include "core/voxel.h"

#include "core/algebra.h"
#include "core/kernels/kernels.h"
#include "core/statistics.h"

#include <stdlib.h>

// A table that is mostly empty finds nearly every voxel at the first try.
enum { BATCH = 256, SLOTS_PER_VOXEL = 8 };

// The slot that holds this cell, or the empty one where it belongs.
static inline int32_t *find_slot(const voxel_grid *grid, icp_vector cell, uint32_t hash) {
    size_t mask = grid->slot_count - 1;
    size_t slot = hash & mask;
    while (grid->slots[slot] >= 0 && !same_point(grid->voxels[grid->slots[slot]].cell, cell)) {
        slot = (slot + 1) & mask;
    }
    return &grid->slots[slot];
}

static bool reserve(voxel_grid *grid, size_t count) {
    if (grid->voxels != NULL && count * SLOTS_PER_VOXEL <= grid->slot_count) {
        return true;
    }
    size_t capacity = BATCH;
    while (capacity < count) {
        capacity *= 2;
    }
    voxel_sum *voxels = realloc(grid->voxels, capacity * sizeof *voxels);
    if (voxels == NULL) {
        return false;
    }
    grid->voxels = voxels;
    free(grid->slots);
    grid->slot_count = capacity * SLOTS_PER_VOXEL;
    grid->slots = malloc(grid->slot_count * sizeof *grid->slots);
    if (grid->slots == NULL) {
        return false;
    }
    memset(grid->slots, -1, grid->slot_count * sizeof *grid->slots);
    for (size_t i = 0; i < grid->count; i++) {
        *find_slot(grid, voxels[i].cell, hash_point(voxels[i].cell)) = (int32_t)i;
    }
    return true;
}

static void add_batch(voxel_grid *grid, const kernel_table *kernels, const icp_vector *points,
                      size_t count, const icp_piles *piles) {
    icp_vector cells[BATCH];
    uint32_t hashes[BATCH];
    kernels->find_cells(points, count, grid->size, cells, hashes);
    int32_t found[BATCH];
    for (size_t i = 0; i < count; i++) {
        if (in_pile(piles, points[i])) {
            found[i] = -1;
            continue;
        }
        int32_t *slot = find_slot(grid, cells[i], hashes[i]);
        if (*slot < 0) {
            *slot = (int32_t)grid->count;
            grid->voxels[grid->count++] = (voxel_sum){.cell = cells[i]};
        }
        found[i] = *slot;
    }
    // Adding in a loop of its own keeps the next look-up from waiting for this sum.
    for (size_t i = 0; i < count; i++) {
        if (found[i] >= 0) {
            voxel_sum *cell = &grid->voxels[found[i]];
            cell->sum = add(cell->sum, points[i]);
            cell->count++;
        }
    }
}

icp_status icp_grid_build(const icp_cloud *cloud, double size, const icp_piles *piles,
                          voxel_grid *grid) {
    *grid = (voxel_grid){.size = size};
    const kernel_table *kernels = icp_choose_kernels();
    if (!reserve(grid, smaller(cloud->count, 4096) + 1)) {
        return ICP_OUT_OF_MEMORY;
    }
    for (size_t first = 0; first < cloud->count; first += BATCH) {
        size_t count = smaller(BATCH, cloud->count - first);
        if (!reserve(grid, grid->count + count)) {
            return ICP_OUT_OF_MEMORY;
        }
        add_batch(grid, kernels, cloud->points + first, count, piles);
    }
    return ICP_OK;
}

void icp_grid_free(voxel_grid *grid) {
    free(grid->voxels);
    free(grid->slots);
    *grid = (voxel_grid){0};
}

int32_t icp_grid_find(const voxel_grid *grid, icp_vector point) {
    icp_vector cell = cell_of(point, grid->size);
    return *find_slot(grid, cell, hash_point(cell));
}

static icp_status allocate(icp_cloud *cloud, size_t capacity) {
    cloud->points = malloc((capacity + 1) * sizeof *cloud->points);
    return cloud->points ? ICP_OK : ICP_OUT_OF_MEMORY;
}

static icp_status copy_points(const icp_cloud *cloud, const icp_piles *piles, icp_cloud *result) {
    icp_status status = allocate(result, cloud->count);
    for (size_t i = 0; status == ICP_OK && i < cloud->count; i++) {
        result->points[result->count] = cloud->points[i];
        result->count += !in_pile(piles, cloud->points[i]);
    }
    return status;
}

static icp_status make_centroids(const icp_cloud *cloud, double size, const icp_piles *piles,
                                 icp_cloud *result, size_t *used) {
    voxel_grid grid;
    icp_status status = icp_grid_build(cloud, size, piles, &grid);
    if (status == ICP_OK) {
        status = allocate(result, grid.count);
    }
    for (size_t i = 0; status == ICP_OK && i < grid.count; i++) {
        result->points[result->count++] = voxel_centroid(&grid.voxels[i]);
        *used += (size_t)grid.voxels[i].count;
    }
    icp_grid_free(&grid);
    return status;
}

icp_status icp_cloud_downsample(const icp_cloud *cloud, double size, icp_piles *piles,
                                icp_cloud *result) {
    *result = (icp_cloud){.dimension = cloud->dimension};
    if (!(size >= 0 && isfinite(size)) || cloud->count > ICP_MAX_POINTS) {
        return ICP_BAD_ARGUMENT;
    }
    size_t used = 0;
    icp_status status = size > 0 ? make_centroids(cloud, size, piles, result, &used)
                                 : copy_points(cloud, piles, result);
    if (piles != NULL) {
        piles->left_out = cloud->count - (size > 0 ? used : result->count);
    }
    return status;
}
