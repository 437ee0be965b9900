// The patches of partners in a map. Each waits in a queue until there is one for every lane.
#ifndef CORE_KERNELS_MAP_PATCHES_H
#define CORE_KERNELS_MAP_PATCHES_H

#include "core/kernels/candidates.h"
#include "core/kernels/patches.h"
#include "core/kernels/split.h"
#include "core/partners.h"

#define WIDEST_PATCH 1.22 // voxels

// Row k of lane l is the kth neighbour of that lane's partner, as an offset from the partner.
typedef struct {
    size_t count, rows;
    int32_t pair[LANES];
    float points[LANES];
    float along[3][MAX_CANDIDATES][LANES];
} patch_queue;

static inline patch_moments sum_queue(const patch_queue *queue) {
    patch_moments sums = {0};
    for (size_t row = 0; row < queue->rows; row++) {
        packet offset = {load(queue->along[0][row]), load(queue->along[1][row]),
                         load(queue->along[2][row])};
        add_neighbors(&sums, offset, less(all((float)row), load(queue->points)));
    }
    return sums;
}

static inline void flush_patches(map_partners *partners, patch_queue *queue) {
    if (queue->count == 0) {
        return;
    }
    patch_moments sums = sum_queue(queue);
    packet mean = mean_of(&sums);
    symmetric covariance = covariance_of(&sums);
    floats size = trace(covariance) + packet_dot(mean, mean);
    icp_patch patches[LANES];
    describe_patches(covariance, partners->map->dimension, 4 * size, 1, patches);
    for (size_t lane = 0; lane < queue->count; lane++) {
        icp_patch *patch = &patches[lane];
        if (partners->neighbors > 0) {
            neighborhood shape = {queue->points[lane],
                                  trace(covariance)[lane],
                                  covariance.zz[lane],
                                  {mean.x[lane], mean.y[lane], mean.z[lane]}};
            refine_partner(partners, &shape, patch,
                           &partners->scan.cloud.points[queue->pair[lane]]);
        } else if (queue->points[lane] < SUPPORT_NEIGHBORS) {
            *patch = (icp_patch){0};
        }
        partners->scan.patches[queue->pair[lane]] = *patch;
    }
    queue->count = queue->rows = 0;
}

// The squared distance from the partner within which its neighbours lie.
static inline float reach_of_patch(const map_partners *partners, candidates *near) {
    size_t neighbors = (size_t)partners->neighbors;
    double widest = WIDEST_PATCH * partners->map->voxel;
    float limit = neighbors ? (float)(widest * widest) : TREE_LIMIT;
    if (neighbors == 0 || count_below(near->distance, near->count, limit) <= neighbors) {
        return limit;
    }
    float scratch[MAX_CANDIDATES];
    return select_value(near->distance, near->count, neighbors, scratch);
}

static inline void queue_patch(map_partners *partners, patch_queue *queue, size_t pair,
                               candidates *near, size_t nearest) {
    icp_vector centre = candidate_at(near, nearest);
    measure_candidates(near, centre);
    floats reach = all(reach_of_patch(partners, near));
    size_t lane = queue->count++;
    size_t row = 0;
    for (size_t first = 0; first < near->count; first += LANES) {
        unsigned inside = mask_bits(less(load(near->distance + first), reach));
        for (; inside != 0; inside &= inside - 1, row++) {
            size_t i = first + (size_t)__builtin_ctz(inside);
            for (int axis = 0; axis < 3; axis++) {
                queue->along[axis][row][lane] = near->along[axis][i] - near->along[axis][nearest];
            }
        }
    }
    queue->pair[lane] = (int32_t)pair;
    queue->points[lane] = (float)row;
    queue->rows = row > queue->rows ? row : queue->rows;
    if (queue->count == LANES) {
        flush_patches(partners, queue);
    }
}

#endif
