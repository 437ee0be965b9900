// One cut of the k-d tree: find the value that divides a run of points, then move them to either
// side of it. Points keep their order on each side, so every leaf ends up in order of index.
#ifndef CORE_KERNELS_SPLIT_H
#define CORE_KERNELS_SPLIT_H

#include "core/kernels/kernels.h"
#include "core/kernels/lanes.h"
#include "core/statistics.h"

enum { FEW_VALUES = 32 };

// The bits of the lanes that hold one of the `remaining` values.
static inline unsigned lanes_in_use(size_t remaining) {
    return remaining < LANES ? (1U << remaining) - 1 : ALL_LANES;
}

// Appends the chosen lanes to a list. A whole vector is written where it fits before `end`.
static inline float *append(float *list, const float *end, floats values, unsigned chosen) {
    floats packed = compress(values, chosen);
    if (list + LANES <= end) {
        store(list, packed);
    } else {
        store_first(list, packed, count_bits(chosen));
    }
    return list + count_bits(chosen);
}

static inline float width_of(const float *values, size_t count) {
    floats low = all(values[0]);
    floats high = low;
    for (size_t i = 0; i < count; i += LANES) {
        floats some = load_first(values + i, count - i, values[0]);
        low = minimum(low, some);
        high = maximum(high, some);
    }
    return largest_lane(high) - smallest_lane(low);
}

static inline int widest_axis(const point_columns *points, size_t first, size_t count) {
    float x = width_of(points->along[0] + first, count);
    float y = width_of(points->along[1] + first, count);
    float z = width_of(points->along[2] + first, count);
    int widest = y > x;
    return z > x && z > y ? 2 : widest;
}

static inline size_t count_below(const float *values, size_t count, float limit) {
    size_t below = 0;
    for (size_t i = 0; i < count; i += LANES) {
        below += count_bits(mask_bits(less(load_first(values + i, count - i, limit), all(limit))));
    }
    return below;
}

// Among a few values, compare all with all: the answer is the largest with at most `rank` below it.
static inline float select_among_few(const float *values, size_t count, size_t rank) {
    floats best = all(-INFINITY);
    for (size_t i = 0; i < count; i += LANES) {
        floats some = load_first(values + i, count - i, values[0]);
        integers below = all_integers(0);
        for (size_t j = 0; j < count; j++) {
            below = choose_integers(less(all(values[j]), some), below + 1, below);
        }
        best = choose(less_integers(below, all_integers((int32_t)rank + 1)), maximum(best, some),
                      best);
    }
    return largest_lane(best);
}

static inline float median_of_three(float a, float b, float c) {
    float low = a < b ? a : b;
    float high = a > b ? a : b;
    high = high < c ? high : c;
    return low > high ? low : high;
}

// The value that sorting would put at `rank`. Each round keeps one side of a pivot in `kept`.
static inline float select_value(const float *values, size_t count, size_t rank, float *kept) {
    random_stream stream = {count};
    const float *end = kept + count;
    while (count > FEW_VALUES) {
        float samples[3];
        for (size_t i = 0; i < 3; i++) {
            samples[i] = values[random_index(&stream, count)];
        }
        float pivot = median_of_three(samples[0], samples[1], samples[2]);
        bool keep_lower = rank < count_below(values, count, pivot);
        float sign = keep_lower ? 1 : -1;
        float *next = kept;
        for (size_t i = 0; i < count; i += LANES) {
            floats some = load_first(values + i, count - i, pivot);
            next = append(next, end, some, mask_bits(less(sign * some, all(sign * pivot))));
        }
        size_t skipped = keep_lower ? 0 : count - (size_t)(next - kept);
        if (rank < skipped) {
            return pivot;
        }
        values = kept;
        count = (size_t)(next - kept);
        rank -= skipped;
    }
    return select_among_few(values, count, rank);
}

// Those below the cut go left, and so do the first `*ties` of those exactly on it.
static inline unsigned lanes_going_left(floats values, float cut, size_t *ties) {
    unsigned left = mask_bits(less(values, all(cut)));
    unsigned tied = *ties ? ALL_LANES & ~left & ~mask_bits(less(all(cut), values)) : 0;
    for (; tied && *ties; tied &= tied - 1, --*ties) {
        left |= tied & -tied;
    }
    return left;
}

static void split_points(const split_job *job, size_t first, size_t count, size_t left) {
    // Indices are only moved, so they can travel as floats.
    float *columns[] = {job->points.along[0] + first, job->points.along[1] + first,
                        job->points.along[2] + first, (float *)job->points.index + first};
    float *scratch[] = {job->scratch.along[0] + first, job->scratch.along[1] + first,
                        job->scratch.along[2] + first, (float *)job->scratch.index + first};
    const float *values = columns[widest_axis(&job->points, first, count)];
    float cut = select_value(values, count, left, scratch[0]);
    size_t ties = left - count_below(values, count, cut);

    // The left points close up in place, while the right ones wait in the scratch columns.
    size_t lefts = 0;
    for (size_t i = 0; i < count; i += LANES) {
        unsigned going_left =
            lanes_going_left(load_first(values + i, count - i, INFINITY), cut, &ties);
        unsigned going_right = lanes_in_use(count - i) & ~going_left;
        for (int c = 0; c < 4; c++) {
            floats some = load_first(columns[c] + i, count - i, 0);
            append(columns[c] + lefts, columns[c] + count, some, going_left);
            append(scratch[c] + (i - lefts), scratch[c] + count, some, going_right);
        }
        lefts += count_bits(going_left);
    }
    for (int c = 0; c < 4; c++) {
        memcpy(columns[c] + left, scratch[c], (count - left) * sizeof(float));
    }
}

#endif
