// Copies the points of the 3 x 3 x 3 voxels around a query into columns, which vector code reads.
#ifndef CORE_KERNELS_CANDIDATES_H
#define CORE_KERNELS_CANDIDATES_H

#include "core/kernels/lanes.h"
#include "core/map.h"
#include "core/tree.h"

enum { NEAR_VOXELS = 27, MAX_CANDIDATES = NEAR_VOXELS * ICP_MAX_POINTS_PER_VOXEL + PACKET_SIZE };

typedef struct {
    const float *record;
    size_t first; // of its points among the candidates
} gathered_voxel;

typedef struct {
    icp_vector cell, corner; // of the query's voxel; the columns are measured from that corner
    size_t count;
    gathered_voxel voxels[NEAR_VOXELS + 1], *end, *own; // `own` is NULL if that voxel is empty
    float along[3][MAX_CANDIDATES];                     // followed by a packet of far points
    float distance[MAX_CANDIDATES];                     // squared
} candidates;

static inline icp_vector candidate_at(const candidates *near, size_t i) {
    return (icp_vector){near->along[0][i], near->along[1][i], near->along[2][i]};
}

static inline const gathered_voxel *voxel_of_candidate(const candidates *near, size_t i) {
    size_t before = 0;
    for (const gathered_voxel *voxel = near->voxels + 1; voxel < near->end; voxel++) {
        before += voxel->first <= i;
    }
    return &near->voxels[before];
}

static inline const float *stored_point(const gathered_voxel *voxel, size_t candidate) {
    return voxel->record + (candidate - voxel->first);
}

// A block's voxels that are within one of `place`, which is from -1 to 4 along each axis. Each
// table has the bits of the slices within one of that place; multiplying repeats them in the block.
static inline uint64_t voxels_around(const int place[3]) {
    static const uint64_t layers[] = {0xFFFF,
                                      0xFFFFFFFF,
                                      0xFFFFFFFFFFFF,
                                      0xFFFFFFFFFFFF0000,
                                      0xFFFFFFFF00000000,
                                      0xFFFF000000000000};
    static const uint64_t rows[] = {0xF, 0xFF, 0xFFF, 0xFFF0, 0xFF00, 0xF000};
    static const uint64_t columns[] = {0x1, 0x3, 0x7, 0xE, 0xC, 0x8};
    return columns[place[0] + 1] * 0x1111111111111111 & rows[place[1] + 1] * 0x0001000100010001 &
           layers[place[2] + 1];
}

// Whole vectors are copied, and the next voxel overwrites what was too much.
static inline void gather_block(const voxel_map *map, const map_block *block, const int place[3],
                                candidates *near) {
    size_t stride = (size_t)map->points_per_voxel;
    size_t count = near->count;
    gathered_voxel *end = near->end;
    int own = (place[0] | place[1] | place[2]) & ~3 ? -1 : place[0] + 4 * place[1] + 16 * place[2];
    float shift[] = {(float)(place[0] * map->voxel), (float)(place[1] * map->voxel),
                     (float)(place[2] * map->voxel)};
    for (uint64_t left = block->occupied & voxels_around(place); left != 0; left &= left - 1) {
        int voxel = __builtin_ctzll(left);
        const float *record = record_of(map, block, voxel);
        size_t points = block->count[voxel];
        for (size_t i = 0; i < points; i += LANES) {
            store(near->along[0] + count + i, load(record + i) - shift[0]);
            store(near->along[1] + count + i, load(record + stride + i) - shift[1]);
            store(near->along[2] + count + i, load(record + 2 * stride + i) - shift[2]);
        }
        near->own = voxel == own ? end : near->own;
        *end++ = (gathered_voxel){record, count};
        count += points;
    }
    near->count = count;
    near->end = end;
}

static inline void gather_candidates(const voxel_map *map, icp_vector query, candidates *near) {
    near->cell = cell_of(query, map->voxel);
    near->corner = times(map->voxel, near->cell);
    near->count = 0;
    near->end = near->voxels;
    near->own = NULL;
    // The lowest of up to eight blocks, and where the query's voxel lies as seen from that one.
    icp_vector reach = {1, 1, map->dimension == 3};
    icp_vector low = cell_of(subtract(near->cell, reach), BLOCK_SIDE);
    icp_vector place = subtract(near->cell, times(BLOCK_SIDE, low));
    int first[] = {(int)place.x, (int)place.y, (int)place.z};
    int wide = (first[0] >= 3) | (first[1] >= 3) << 1 | (first[2] >= 3) << 2;
    for (int step = wide, more = 1; more; more = step != 0, step = (step - 1) & wide) {
        int next[] = {step & 1, step >> 1 & 1, step >> 2};
        int32_t number = find_cell(&map->table, add(low, (icp_vector){next[0], next[1], next[2]}));
        if (number >= 0) {
            gather_block(map, &map->blocks[number],
                         (int[]){first[0] - BLOCK_SIDE * next[0], first[1] - BLOCK_SIDE * next[1],
                                 first[2] - BLOCK_SIDE * next[2]},
                         near);
        }
    }
    *near->end = (gathered_voxel){NULL, near->count};
    for (size_t i = near->count; i < near->count + PACKET_SIZE; i += LANES) {
        for (int axis = 0; axis < 3; axis++) {
            store(near->along[axis] + i, all(TREE_LIMIT));
        }
    }
}

static inline packet offsets_of_candidates(const candidates *near, size_t first, icp_vector from) {
    return (packet){load(near->along[0] + first) - (float)from.x,
                    load(near->along[1] + first) - (float)from.y,
                    load(near->along[2] + first) - (float)from.z};
}

static inline void measure_candidates(candidates *near, icp_vector from) {
    for (size_t i = 0; i < near->count; i += LANES) {
        packet offset = offsets_of_candidates(near, i, from);
        store(near->distance + i, packet_dot(offset, offset));
    }
}

#endif
