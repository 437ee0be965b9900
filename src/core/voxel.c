// Voxel downsampling in one pass over the points, without sorting.
#include "core/voxel.h"

#include "core/statistics.h"

#include <stdlib.h>

// Only a point in a pile's own voxel needs a closer look.
static bool add_batch(voxel_grid *grid, const icp_vector *points, size_t count,
                      const icp_piles *piles) {
    size_t known = grid->table.count;
    int32_t numbers[CELL_BATCH];
    if (!icp_cells_add(&grid->table, points, count, grid->size, numbers)) {
        return false;
    }
    voxel_sum *voxels = grid->voxels;
    for (size_t number = known; number < grid->table.count; number++) {
        voxels[number] = (voxel_sum){0};
        for (int i = 0; piles != NULL && i < piles->count; i++) {
            voxels[number].has_pile |=
                same_point(cell_of(piles->places[i], grid->size), grid->table.cells[number]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        voxel_sum *voxel = &voxels[numbers[i]];
        if (!(voxel->has_pile && in_pile(piles, points[i]))) {
            voxel->sum = add(voxel->sum, points[i]);
            voxel->count++;
        }
    }
    return true;
}

// There is room for a voxel per point, but only the part that is written takes up memory.
icp_status icp_grid_build(const icp_cloud *cloud, double size, const icp_piles *piles,
                          voxel_grid *grid) {
    *grid = (voxel_grid){size, .voxels = malloc((cloud->count + 1) * sizeof *grid->voxels)};
    bool good = grid->voxels != NULL;
    for (size_t first = 0; good && first < cloud->count; first += CELL_BATCH) {
        good = add_batch(grid, cloud->points + first, smaller(CELL_BATCH, cloud->count - first),
                         piles);
    }
    return good ? ICP_OK : ICP_OUT_OF_MEMORY;
}

void icp_grid_free(voxel_grid *grid) {
    icp_cells_free(&grid->table);
    free(grid->voxels);
    *grid = (voxel_grid){0};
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
        status = allocate(result, grid.table.count);
    }
    for (size_t i = 0; status == ICP_OK && i < grid.table.count; i++) {
        result->points[result->count] = voxel_centroid(&grid.voxels[i]);
        result->count += grid.voxels[i].count > 0; // or it held only a pile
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

icp_status icp_cloud_thin(const icp_cloud *cloud, thinning rule, int32_t *kept, size_t *count) {
    cell_table table = {0};
    bool good = true;
    size_t voxels = 0;
    for (size_t next = 0; good && next < cloud->count;) {
        icp_vector points[CELL_BATCH];
        int32_t indices[CELL_BATCH];
        size_t in_range = 0;
        for (size_t end = smaller(next + CELL_BATCH, cloud->count); next < end; next++) {
            icp_vector point = cloud->points[next];
            points[in_range] = point;
            indices[in_range] = (int32_t)next;
            in_range += dot(point, point) > rule.min_range * rule.min_range &&
                        dot(point, point) < rule.max_range * rule.max_range;
        }
        int32_t numbers[CELL_BATCH];
        good = icp_cells_add(&table, points, in_range, rule.size, numbers);
        for (size_t i = 0; good && i < in_range; i++) {
            kept[voxels] = indices[i];
            voxels += (size_t)numbers[i] == voxels; // a new voxel gets the next number
        }
    }
    *count = voxels;
    icp_cells_free(&table);
    return good ? ICP_OK : ICP_OUT_OF_MEMORY;
}
