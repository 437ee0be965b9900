// A packet of nearby queries walks the tree together, one query per lane. A box is entered if
// any lane could gain from it, so the walk's branches are shared by all of them.
#ifndef CORE_KERNELS_WALK_H
#define CORE_KERNELS_WALK_H

#include "core/algebra.h"
#include "core/kernels/lanes.h"
#include "core/tree.h"

// What a point has to beat in each lane: it must be nearer, or as near with a lower index.
typedef struct {
    floats distance; // squared, like every distance in the kernels
    integers index;
} record;

// Floats that are not negative sort like their bits. Taking one from the bits of the lower index
// turns "as near" into "nearer".
static inline mask beats(floats distance, integers index, record best) {
    integers lower = (index - best.index) >> 31;
    return less_integers((integers)distance + lower, (integers)best.distance);
}

static inline packet load_packet(const search_tree *tree, size_t position) {
    return (packet){load(tree->points.along[0] + position), load(tree->points.along[1] + position),
                    load(tree->points.along[2] + position)};
}

static inline packet offset_to_point(const search_tree *tree, size_t position, packet query) {
    return (packet){tree->points.along[0][position] - query.x,
                    tree->points.along[1][position] - query.y,
                    tree->points.along[2][position] - query.z};
}

static inline floats distance_to_point(const search_tree *tree, size_t position, packet query) {
    packet offset = offset_to_point(tree, position, query);
    return packet_dot(offset, offset);
}

// Rounds as the distance to a point does, so it never exceeds that of a point inside the box.
static inline floats distance_to_box(const box_group *group, int i, packet query) {
    packet offset = {
        minimum(maximum(query.x, all(group->low[0][i])), all(group->high[0][i])) - query.x,
        minimum(maximum(query.y, all(group->low[1][i])), all(group->high[1][i])) - query.y,
        minimum(maximum(query.z, all(group->low[2][i])), all(group->high[2][i])) - query.z};
    return packet_dot(offset, offset);
}

// The box around all that any lane could gain from.
typedef struct {
    float low[3], high[3];
} envelope;

static inline envelope envelope_of(packet query, floats distance) {
    floats radius = square_root(distance) * 1.00001F + 1e-18F; // beyond any rounding
    return (envelope){{smallest_lane(query.x - radius), smallest_lane(query.y - radius),
                       smallest_lane(query.z - radius)},
                      {largest_lane(query.x + radius), largest_lane(query.y + radius),
                       largest_lane(query.z + radius)}};
}

// Here the lanes hold boxes, not queries, so a few comparisons rule out most of a group.
static inline unsigned boxes_touching(const box_group *group, const envelope *around) {
    unsigned apart = 0;
    for (int first = 0; first < BRANCHING; first += LANES) {
        floats gap = all(0);
        for (int axis = 0; axis < 3; axis++) {
            gap = farther(gap, farther(load(group->low[axis] + first) - around->high[axis],
                                       around->low[axis] - load(group->high[axis] + first)));
        }
        apart |= mask_bits(is_nearer(all(0), gap)) << first;
    }
    return ~apart;
}

// A group of boxes, of which some are still to be visited.
typedef struct {
    floats distances[BRANCHING];
    size_t group;
    unsigned waiting; // one bit per box
    unsigned nearest; // the box to visit first
} siblings;

typedef struct {
    siblings levels[MAX_LEVELS];
    int level;
    envelope around;
    bool stale; // the envelope could be smaller by now
} walk;

// Measures all boxes before looking at any result, which lets the processor overlap them.
static ALWAYS_INLINE void open_boxes(walk *pending, const search_tree *tree, size_t number,
                                     packet query, record best, bool nearest_first) {
    siblings *boxes = &pending->levels[pending->level];
    const box_group *group = &tree->groups[pending->level][number];
    size_t count = tree->box_count[pending->level] - number * BRANCHING;
    unsigned present = (1U << (count < BRANCHING ? count : BRANCHING)) - 1;
    unsigned touching = present & boxes_touching(group, &pending->around);
    if (pending->stale && __builtin_popcount(touching) > BRANCHING / 2) {
        pending->around = envelope_of(query, best.distance);
        pending->stale = false;
        touching &= boxes_touching(group, &pending->around);
    }
    unsigned waiting = 0;
    record nearest = {all(INFINITY), all_integers(0)};
    for (; touching != 0; touching &= touching - 1) {
        int i = __builtin_ctz(touching);
        floats distance = distance_to_box(group, i, query);
        boxes->distances[i] = distance;
        waiting |= (unsigned)(mask_bits(is_nearer(best.distance, distance)) != ALL_LANES) << i;
        nearest.index =
            choose_integers(is_nearer(distance, nearest.distance), all_integers(i), nearest.index);
        nearest.distance = nearer(distance, nearest.distance);
    }
    boxes->group = number;
    boxes->waiting = waiting;
    // The first lane that can gain here says which box is the nearest.
    unsigned gaining = mask_bits(is_nearer(nearest.distance, best.distance));
    boxes->nearest = nearest_first && gaining ? 1U << nearest.index[__builtin_ctz(gaining)] : 0;
}

static ALWAYS_INLINE void start_walk(walk *pending, const search_tree *tree, packet query,
                                     record best, bool nearest_first) {
    pending->level = tree->levels - 1;
    pending->around = envelope_of(query, best.distance);
    pending->stale = false;
    open_boxes(pending, tree, 0, query, best, nearest_first);
}

// Finds the first position of the next leaf that may hold a point to beat `best`. Visiting the
// nearest box first shrinks `best` soonest; without that, leaves come in tree order.
static ALWAYS_INLINE bool next_leaf(walk *pending, const search_tree *tree, packet query,
                                    record best, bool nearest_first, size_t *leaf) {
    while (pending->level < tree->levels) {
        siblings *boxes = &pending->levels[pending->level];
        if (boxes->waiting == 0) {
            pending->level++;
            continue;
        }
        int i = __builtin_ctz(boxes->waiting & boxes->nearest ? boxes->nearest : boxes->waiting);
        boxes->waiting &= ~(1U << i);
        size_t box = boxes->group * BRANCHING + (size_t)i;
        integers lowest_index =
            all_integers(tree->groups[pending->level][boxes->group].lowest_index[i]);
        if (mask_bits(beats(boxes->distances[i], lowest_index, best)) == 0) {
            continue;
        }
        if (pending->level == 0) {
            *leaf = box * LEAF_SIZE;
            pending->stale = nearest_first;
            return true;
        }
        pending->level--;
        open_boxes(pending, tree, box, query, best, nearest_first);
    }
    return false;
}

#endif
