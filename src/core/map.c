#include "core/map.h"

#include "core/scan.h"
#include "core/statistics.h"

#include <stdlib.h>

static void store_vector(const voxel_map *map, float *values, icp_vector vector) {
    for (int axis = 0; axis < 3; axis++) {
        values[(size_t)axis * (size_t)map->points_per_voxel] = (float)component(vector, axis);
    }
}

static icp_vector corner_of(const voxel_map *map, size_t block) {
    return times(BLOCK_SIDE * map->voxel, map->table.cells[block]);
}

// Records grow four at a time. The kernels read whole vectors, so there are spare places.
static bool open_voxel(const voxel_map *map, map_block *block, int voxel) {
    size_t used = (size_t)__builtin_popcountll(block->occupied);
    if (used % 4 == 0) {
        size_t size = (used + 4) * record_size(map) + PACKET_SIZE;
        float *records = realloc(block->records, size * sizeof *records);
        if (records == NULL) {
            return false;
        }
        memset(records + used * record_size(map), 0,
               (size - used * record_size(map)) * sizeof *records);
        block->records = records;
    }
    block->occupied |= (uint64_t)1 << voxel;
    block->record[voxel] = (uint8_t)used;
    return true;
}

// The nearest of a voxel's points that lies within the spacing, or -1.
static int find_crowding(const voxel_map *map, const float *record, int count, icp_vector point) {
    int nearest = -1;
    double least = map->spacing * map->spacing;
    for (int i = 0; i < count; i++) {
        icp_vector offset = subtract(stored_vector(map, record + i), point);
        nearest = dot(offset, offset) < least ? i : nearest;
        least = dot(offset, offset) < least ? dot(offset, offset) : least;
    }
    return nearest;
}

// A running mean, whose count is the last column of the record.
static void average_into(const voxel_map *map, float *stored, icp_vector point) {
    float *merged = stored + record_size(map) - (size_t)map->points_per_voxel;
    if (*merged + 1 < (float)map->averaged) {
        icp_vector mean = stored_vector(map, stored);
        store_vector(map, stored, add(mean, times(1 / (++*merged + 1), subtract(point, mean))));
    }
}

static int place_in_block(double offset, double voxel) {
    int place = (int)(offset / voxel);
    return place < 0 ? 0 : (place < BLOCK_SIDE ? place : BLOCK_SIDE - 1);
}

static bool add_point(voxel_map *map, size_t number, icp_vector point, icp_vector normal) {
    map_block *block = &map->blocks[number];
    point = subtract(point, corner_of(map, number));
    int voxel = place_in_block(point.x, map->voxel) +
                BLOCK_SIDE * (place_in_block(point.y, map->voxel) +
                              BLOCK_SIDE * place_in_block(point.z, map->voxel));
    int count = block->count[voxel];
    if (count == 0 && !open_voxel(map, block, voxel)) {
        return false;
    }
    float *record = record_of(map, block, voxel);
    int crowding = find_crowding(map, record, count, point);
    if (crowding >= 0 && map->averaged > 1) {
        average_into(map, record + crowding, point);
    } else if (crowding < 0 && count < map->points_per_voxel) {
        store_vector(map, record + count, point);
        if (map->with_normals) {
            store_vector(map, record + 3 * (size_t)map->points_per_voxel + count, normal);
        }
        block->count[voxel]++;
        map->point_count++;
    }
    return true;
}

// Makes room for the blocks that one batch of points can open.
static bool reserve_blocks(voxel_map *map) {
    if (map->table.count + CELL_BATCH <= map->block_count) {
        return true;
    }
    size_t count = 2 * map->block_count + CELL_BATCH;
    map_block *blocks = realloc(map->blocks, count * sizeof *blocks);
    if (blocks != NULL) {
        memset(blocks + map->block_count, 0, (count - map->block_count) * sizeof *blocks);
        map->blocks = blocks;
        map->block_count = count;
    }
    return blocks != NULL;
}

icp_status icp_map_add(voxel_map *map, const icp_cloud *cloud, const icp_patch *patches,
                       icp_pose pose) {
    bool good = true;
    for (size_t first = 0; good && first < cloud->count; first += CELL_BATCH) {
        size_t count = smaller(CELL_BATCH, cloud->count - first);
        icp_vector points[CELL_BATCH];
        for (size_t i = 0; i < count; i++) {
            points[i] = transform(pose, cloud->points[first + i]);
        }
        int32_t numbers[CELL_BATCH];
        good = reserve_blocks(map) &&
               icp_cells_add(&map->table, points, count, BLOCK_SIDE * map->voxel, numbers);
        for (size_t i = 0; good && i < count; i++) {
            icp_vector normal = patches ? apply(pose.rotation, patch_normal(&patches[first + i]))
                                        : (icp_vector){0, 0, 0};
            good = add_point(map, (size_t)numbers[i], points[i], normal);
        }
    }
    return good ? ICP_OK : ICP_OUT_OF_MEMORY;
}

void icp_map_crop(voxel_map *map, icp_vector centre, double radius) {
    double half = BLOCK_SIDE * map->voxel / 2;
    double reach = radius + sqrt(3) * half;
    size_t count = map->table.count;
    centre = subtract(centre, (icp_vector){half, half, half});
    for (size_t i = count; i-- > 0;) {
        icp_vector offset = subtract(corner_of(map, i), centre);
        if (dot(offset, offset) > reach * reach) {
            for (int voxel = 0; voxel < BLOCK_VOXELS; voxel++) {
                map->point_count -= map->blocks[i].count[voxel];
            }
            free(map->blocks[i].records);
            size_t last = --map->table.count;
            map->table.cells[i] = map->table.cells[last];
            map->blocks[i] = map->blocks[last];
            map->blocks[last] = (map_block){0};
        }
    }
    if (map->table.count < count) {
        icp_cells_rehash(&map->table);
    }
}

icp_status icp_map_points(const voxel_map *map, icp_cloud *cloud) {
    *cloud = (icp_cloud){malloc((map->point_count + 1) * sizeof(icp_vector)), 0, map->dimension};
    for (size_t number = 0; cloud->points != NULL && number < map->table.count; number++) {
        const map_block *block = &map->blocks[number];
        for (int voxel = 0; voxel < BLOCK_VOXELS; voxel++) {
            for (int i = 0; i < block->count[voxel]; i++) {
                cloud->points[cloud->count++] = add(
                    corner_of(map, number), stored_vector(map, record_of(map, block, voxel) + i));
            }
        }
    }
    return cloud->points ? ICP_OK : ICP_OUT_OF_MEMORY;
}

void icp_map_free(voxel_map *map) {
    for (size_t i = 0; i < map->table.count; i++) {
        free(map->blocks[i].records);
    }
    free(map->blocks);
    icp_cells_free(&map->table);
    map->blocks = NULL;
    map->block_count = map->point_count = 0;
}
