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
static inline floats distance_to_box(const tree_box *box, packet query) {
    packet offset = {minimum(maximum(query.x, all(box->low[0])), all(box->high[0])) - query.x,
                     minimum(maximum(query.y, all(box->low[1])), all(box->high[1])) - query.y,
                     minimum(maximum(query.z, all(box->low[2])), all(box->high[2])) - query.z};
    return packet_dot(offset, offset);
}

// Eight sibling boxes, of which some are still to be visited.
typedef struct {
    floats distances[BRANCHING];
    size_t first;
    unsigned waiting; // one bit per box
    unsigned nearest; // the box to visit first
} siblings;

typedef struct {
    siblings levels[MAX_LEVELS];
    int level;
} walk;

// Measures all eight boxes before looking at any result, which lets the processor overlap them.
static ALWAYS_INLINE void open_boxes(walk *pending, const search_tree *tree, size_t first,
                                     packet query, record best, bool nearest_first) {
    siblings *boxes = &pending->levels[pending->level];
    size_t count = tree->box_count[pending->level] - first;
    unsigned waiting = 0;
    record nearest = {all(INFINITY), all_integers(0)};
    for (unsigned i = 0; i < BRANCHING && i < count; i++) {
        floats distance = distance_to_box(&tree->boxes[pending->level][first + i], query);
        boxes->distances[i] = distance;
        waiting |= (unsigned)(mask_bits(less(best.distance, distance)) != ALL_LANES) << i;
        nearest.index = choose_integers(less(distance, nearest.distance), all_integers((int32_t)i),
                                        nearest.index);
        nearest.distance = minimum(distance, nearest.distance);
    }
    boxes->first = first;
    boxes->waiting = waiting;
    // The first lane that can gain here says which box is the nearest.
    unsigned gaining = mask_bits(less(nearest.distance, best.distance));
    boxes->nearest = nearest_first && gaining ? 1U << nearest.index[__builtin_ctz(gaining)] : 0;
}

static ALWAYS_INLINE void start_walk(walk *pending, const search_tree *tree, packet query,
                                     record best, bool nearest_first) {
    pending->level = tree->levels - 1;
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
        size_t box = boxes->first + (size_t)i;
        integers lowest_index = all_integers(tree->boxes[pending->level][box].lowest_index);
        if (mask_bits(beats(boxes->distances[i], lowest_index, best)) == 0) {
            continue;
        }
        if (pending->level == 0) {
            *leaf = box * BRANCHING;
            return true;
        }
        pending->level--;
        open_boxes(pending, tree, box * BRANCHING, query, best, nearest_first);
    }
    return false;
}

#endif
