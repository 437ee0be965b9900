// The nearest target point of every source point.
#ifndef CORE_KERNELS_NEAREST_H
#define CORE_KERNELS_NEAREST_H

#include "core/kernels/kernels.h"
#include "core/kernels/walk.h"

static inline floats transform_row(icp_vector row, double shift, packet point) {
    floats moved = (float)row.x * point.x + (float)row.y * point.y + (float)row.z * point.z;
    return minimum(maximum(moved + (float)shift, all(-TREE_LIMIT)), all(TREE_LIMIT));
}

static inline packet transform_packet(const icp_pose *pose, packet point) {
    return (packet){transform_row(pose->rotation.x, pose->translation.x, point),
                    transform_row(pose->rotation.y, pose->translation.y, point),
                    transform_row(pose->rotation.z, pose->translation.z, point)};
}

static inline record better(record candidate, record best) {
    mask wins = beats(candidate.distance, candidate.index, best);
    return (record){choose(wins, candidate.distance, best.distance),
                    choose_integers(wins, candidate.index, best.index)};
}

// Last iteration's match is usually still the nearest, and then rules out most of the tree.
static inline record record_of_guesses(const nearest_job *job, size_t first, packet query) {
    const search_tree *target = job->target;
    float x[LANES];
    float y[LANES];
    float z[LANES];
    integers index;
    for (size_t lane = 0; lane < LANES; lane++) {
        int32_t guess = job->pairs[job->source->points.index[first + lane]].target;
        guess = guess < 0 ? 0 : guess; // any point will do
        int32_t position = target->position[guess];
        index[lane] = guess;
        x[lane] = target->points.along[0][position];
        y[lane] = target->points.along[1][position];
        z[lane] = target->points.along[2][position];
    }
    packet offset = {load(x) - query.x, load(y) - query.y, load(z) - query.z};
    return (record){packet_dot(offset, offset), index};
}

static inline record nearest_in_leaf(const search_tree *tree, size_t leaf, packet query) {
    record best = {distance_to_point(tree, leaf, query), all_integers(tree->points.index[leaf])};
    for (size_t i = 1; i < LEAF_SIZE; i++) {
        floats distance = distance_to_point(tree, leaf + i, query);
        best.index = choose_integers(is_nearer(distance, best.distance),
                                     all_integers(tree->points.index[leaf + i]), best.index);
        best.distance = nearer(distance, best.distance);
    }
    return best;
}

static inline void store_pairs(const nearest_job *job, size_t first, record best) {
    mask found = less_integers(best.index, all_integers(INT32_MAX));
    integers target = choose_integers(found, best.index, all_integers(-1));
    floats distance = (float)(1 / job->target->scale) * square_root(best.distance);
    distance = choose(found, distance, all(INFINITY));
    integers source = (integers)load(job->source->points.index + first);
    for (size_t lane = 0; lane < LANES; lane++) {
        job->pairs[source[lane]].target = target[lane];
        job->pairs[source[lane]].distance = distance[lane];
    }
}

static void find_nearest(const void *context, size_t first, size_t end) {
    const nearest_job *job = context;
    const search_tree target = *job->target;
    float reach = (float)(job->reach < 4 * TREE_LIMIT ? job->reach : 4 * TREE_LIMIT);
    const record nothing = {all(reach * reach), all_integers(INT32_MAX)};

    for (; first < end; first += LANES) {
        packet query = transform_packet(&job->pose, load_packet(job->source, first));
        record best = better(record_of_guesses(job, first, query), nothing);
        walk pending;
        start_walk(&pending, &target, query, best, true);
        for (size_t leaf = 0; next_leaf(&pending, &target, query, best, true, &leaf);) {
            best = better(nearest_in_leaf(&target, leaf, query), best);
        }
        store_pairs(job, first, best);
    }
}

#endif
