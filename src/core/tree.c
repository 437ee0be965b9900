// Builds the tree: orders the points, then draws the boxes from the leaves up.
#include "core/tree.h"

#include "core/algebra.h"
#include "core/kernels/kernels.h"
#include "core/statistics.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 4096 };

static bool allocate_columns(point_columns *columns, size_t count) {
    size_t size = count + PACKET_SIZE;
    for (int axis = 0; axis < 3; axis++) {
        columns->along[axis] = malloc(size * sizeof(float));
    }
    columns->index = malloc(size * sizeof(int32_t));
    return columns->along[0] && columns->along[1] && columns->along[2] && columns->index;
}

static void free_columns(point_columns *columns) {
    for (int axis = 0; axis < 3; axis++) {
        free(columns->along[axis]);
    }
    free(columns->index);
}

static bool allocate_boxes(search_tree *tree) {
    size_t count = (tree->count + LEAF_SIZE - 1) / LEAF_SIZE;
    do {
        tree->box_count[tree->levels] = count;
        count = (count + BRANCHING - 1) / BRANCHING;
        tree->groups[tree->levels] = calloc(count, sizeof(box_group));
        if (tree->groups[tree->levels++] == NULL) {
            return false;
        }
    } while (count > 1);
    return true;
}

static float to_float(double value) {
    value = value > -TREE_LIMIT ? value : -TREE_LIMIT;
    return (float)(value < TREE_LIMIT ? value : TREE_LIMIT);
}

static void repeat_last_point(search_tree *tree) {
    for (size_t i = tree->count; i < tree->count + PACKET_SIZE; i++) {
        for (int axis = 0; axis < 3; axis++) {
            tree->points.along[axis][i] = tree->points.along[axis][i - 1];
        }
        tree->points.index[i] = tree->points.index[i - 1];
    }
}

typedef struct {
    const search_tree *tree;
    const icp_cloud *cloud;
} fill_job;

static void fill_columns(const void *context, size_t first, size_t end) {
    const fill_job *job = context;
    const search_tree tree = *job->tree;
    for (size_t i = first; i < end; i++) {
        icp_vector local = times(tree.scale, subtract(job->cloud->points[i], tree.origin));
        tree.points.along[0][i] = to_float(local.x);
        tree.points.along[1][i] = to_float(local.y);
        tree.points.along[2][i] = to_float(local.z);
        tree.points.index[i] = (int32_t)i;
    }
}

// Cuts a run of points in two again and again, at a power of two so that boxes are never cut.
static void order_points(const split_job *job, const kernel_table *kernels, size_t first,
                         size_t count) {
    if (count <= LEAF_SIZE) {
        return;
    }
    size_t left = LEAF_SIZE;
    while (2 * left < count) {
        left *= 2;
    }
    kernels->split_points(job, first, count, left);
    if (count > 2048) {
        OPENMP(task)
        order_points(job, kernels, first, left);
    } else {
        order_points(job, kernels, first, left);
    }
    order_points(job, kernels, first + left, count - left);
}

// The columns of the things inside a box: points, or the boxes of a group.
typedef struct {
    const float *low[3], *high[3];
    const int32_t *index;
} contents;

static ALWAYS_INLINE void draw_box(box_group *groups, size_t box, contents inside, size_t count) {
    box_group *group = &groups[box / BRANCHING];
    for (int axis = 0; axis < 3; axis++) {
        float low = inside.low[axis][0];
        float high = inside.high[axis][0];
        for (size_t i = 1; i < count; i++) {
            low = low < inside.low[axis][i] ? low : inside.low[axis][i];
            high = high > inside.high[axis][i] ? high : inside.high[axis][i];
        }
        group->low[axis][box % BRANCHING] = low;
        group->high[axis][box % BRANCHING] = high;
    }
    int32_t lowest = inside.index[0];
    for (size_t i = 1; i < count; i++) {
        lowest = lowest < inside.index[i] ? lowest : inside.index[i];
    }
    group->lowest_index[box % BRANCHING] = lowest;
}

static void draw_leaves(const void *context, size_t first, size_t end) {
    const search_tree *tree = context;
    const point_columns *points = &tree->points;
    for (size_t i = first; i < end; i += LEAF_SIZE) {
        const float *x = points->along[0] + i;
        const float *y = points->along[1] + i;
        const float *z = points->along[2] + i;
        draw_box(tree->groups[0], i / LEAF_SIZE,
                 (contents){{x, y, z}, {x, y, z}, points->index + i}, LEAF_SIZE);
    }
    for (size_t position = first; position < end; position++) {
        tree->position[points->index[position]] = (int32_t)position;
    }
}

static void draw_upper_boxes(search_tree *tree) {
    for (int level = 1; level < tree->levels; level++) {
        for (size_t box = 0; box < tree->box_count[level]; box++) {
            const box_group *below = &tree->groups[level - 1][box];
            contents inside = {{below->low[0], below->low[1], below->low[2]},
                               {below->high[0], below->high[1], below->high[2]},
                               below->lowest_index};
            draw_box(tree->groups[level], box, inside,
                     smaller(BRANCHING, tree->box_count[level - 1] - box * BRANCHING));
        }
    }
}

icp_status icp_tree_build(const icp_cloud *cloud, icp_extent extent, int threads,
                          search_tree *tree) {
    double size = extent.radius > 0 ? extent.radius : length(extent.centre);
    *tree = (search_tree){.origin = extent.centre,
                          .scale = size > 0 ? ldexp(1, -ilogb(size)) : 1,
                          .count = cloud->count};
    point_columns scratch = {0};
    tree->position = malloc(tree->count * sizeof *tree->position);
    if (tree->position == NULL || !allocate_columns(&tree->points, tree->count) ||
        !allocate_boxes(tree) || !allocate_columns(&scratch, tree->count)) {
        free_columns(&scratch);
        return ICP_OUT_OF_MEMORY;
    }
    icp_for_blocks(tree->count, BLOCK_SIZE, thread_count(threads, tree->count), fill_columns,
                   &(fill_job){tree, cloud});
    repeat_last_point(tree);

    split_job job = {tree->points, scratch};
    if (thread_count(threads, tree->count) > 1) {
        OPENMP(parallel num_threads(thread_count(threads, tree->count)))
        OPENMP(single)
        order_points(&job, icp_choose_kernels(), 0, tree->count);
    } else {
        OPENMP(taskgroup) // within a caller's parallel region, the tasks would be put off
        order_points(&job, icp_choose_kernels(), 0, tree->count);
    }
    free_columns(&scratch);

    repeat_last_point(tree);
    icp_for_blocks(tree->count, BLOCK_SIZE, thread_count(threads, tree->count), draw_leaves, tree);
    draw_upper_boxes(tree);
    return ICP_OK;
}

void icp_tree_free(search_tree *tree) {
    free_columns(&tree->points);
    free(tree->position);
    for (int level = 0; level < tree->levels; level++) {
        free(tree->groups[level]);
    }
}
