// The partner of every source point in a voxel map: the nearest point of the 27 voxels around it.
#ifndef CORE_KERNELS_MAP_SEARCH_H
#define CORE_KERNELS_MAP_SEARCH_H

#include "core/kernels/map_patches.h"

// The nearest candidate, and by how much the second nearest is farther.
static inline size_t find_nearest_candidate(candidates *near, icp_vector query, double *lead) {
    measure_candidates(near, query);
    floats first = all(INFINITY);
    floats second = first;
    for (size_t i = 0; i < near->count; i += LANES) {
        floats distance = load(near->distance + i);
        second = minimum(second, maximum(first, distance));
        first = minimum(first, distance);
    }
    floats least = all(smallest_lane(first));
    size_t nearest = 0;
    while (mask_bits(less(least, load(near->distance + nearest))) == ALL_LANES) {
        nearest += LANES;
    }
    nearest += (size_t)__builtin_ctz(~mask_bits(less(least, load(near->distance + nearest))));
    float others[LANES];
    store(others, first);
    others[nearest % LANES] = second[nearest % LANES];
    *lead = sqrtf(smallest_lane(load(others))) - sqrtf(least[0]);
    return nearest;
}

static inline double distance_to_walls(icp_vector offset, double voxel, int dimension) {
    double nearest = voxel;
    for (int axis = 0; axis < dimension; axis++) {
        double distance = voxel / 2 - fabs(component(offset, axis) - voxel / 2);
        nearest = distance < nearest ? distance : nearest;
    }
    return nearest;
}

// VGICP's target: the point's own voxel or, if that is empty, the voxel of its nearest point.
static inline voxel_average average_of(const voxel_map *map, const candidates *near,
                                       const gathered_voxel *nearest) {
    const gathered_voxel *voxel = near->own != NULL ? near->own : nearest;
    double share = 1 / (double)(voxel[1].first - voxel->first);
    voxel_average average = {near->corner, diagonal(0)};
    for (size_t i = voxel->first; i < voxel[1].first; i++) {
        icp_matrix disc = surface_covariance(stored_normal(map, stored_point(voxel, i)));
        average.mean = add(average.mean, times(share, candidate_at(near, i)));
        average.covariance = matrix_add(average.covariance, matrix_times(share, disc));
    }
    return average;
}

static inline void search_map(const icp_run *run, size_t i, icp_vector x, patch_queue *queue) {
    map_partners *partners = run->partners;
    const voxel_map *map = partners->map;
    map_search before = partners->searches[i];
    candidates near;
    gather_candidates(map, x, &near);
    icp_vector query = subtract(x, near.corner);
    double slack = distance_to_walls(query, map->voxel, map->dimension);
    partners->searches[i] = (map_search){x, slack * slack, near.cell, NULL};
    if (near.count == 0) {
        return;
    }
    double lead = 0;
    size_t nearest = find_nearest_candidate(&near, query, &lead);
    const gathered_voxel *voxel = voxel_of_candidate(&near, nearest);
    const float *stored = stored_point(voxel, nearest);
    slack = lead / 2 < slack ? lead / 2 : slack;
    partners->searches[i] = (map_search){x, slack * slack, near.cell, stored};

    bool same_cell = before.nearest != NULL && same_point(before.cell, near.cell);
    if (same_cell && stored == before.nearest) {
        return;
    }
    partners->scan.cloud.points[i] = add(near.corner, candidate_at(&near, nearest));
    if (map->with_normals && uses_source_normals(run->settings.method)) {
        icp_vector n = stored_normal(map, stored);
        partners->scan.patches[i] = (icp_patch){.normal = {(float)n.x, (float)n.y, (float)n.z}};
        if (partners->averages != NULL) {
            partners->averages[i] = average_of(map, &near, voxel);
        }
    } else if (partners->scan.patches != NULL && !(same_cell && partners->neighbors == 0)) {
        queue_patch(partners, queue, i, &near, nearest);
    }
}

// Late in a run the points hardly move, and nearly all of them keep their partner unsearched.
static void find_partners(const void *context, size_t first, size_t end) {
    const icp_run *run = context;
    const map_search *searches = run->partners->searches;
    const icp_pose pose = run->state.pose;
    patch_queue queue;
    queue.count = queue.rows = 0;
    memset(queue.points, 0, sizeof queue.points);
    for (size_t i = first; i < end; i++) {
        icp_vector x = transform(pose, run->source->cloud.points[i]);
        icp_vector moved = subtract(x, searches[i].from);
        if (!(dot(moved, moved) < searches[i].squared_slack)) {
            search_map(run, i, x, &queue);
        }
    }
    flush_patches(run->partners, &queue);
    for (size_t i = first; i < end; i++) {
        icp_vector gap =
            subtract(transform(pose, run->source->cloud.points[i]), run->target->cloud.points[i]);
        bool found = searches[i].nearest != NULL;
        run->pairs[i].target = found ? (int32_t)i : -1;
        run->pairs[i].distance = found ? sqrtf((float)dot(gap, gap)) : INFINITY;
    }
}

#endif
