// Builds the tree: orders the points, then draws the boxes from the leaves up.
#include "core/tree.h"

#include "core/algebra.h"
#include "core/kernels/kernels.h"
#include "core/statistics.h"

#include <stdlib.h>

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
    size_t count = tree->count;
    do {
        count = (count + BRANCHING - 1) / BRANCHING;
        tree->box_count[tree->levels] = count;
        tree->boxes[tree->levels] = malloc(count * sizeof(tree_box));
        if (tree->boxes[tree->levels++] == NULL) {
            return false;
        }
    } while (count > BRANCHING);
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

static void fill_columns(search_tree *tree, const icp_cloud *cloud) {
    for (size_t i = 0; i < tree->count; i++) {
        icp_vector local = times(tree->scale, subtract(cloud->points[i], tree->origin));
        tree->points.along[0][i] = to_float(local.x);
        tree->points.along[1][i] = to_float(local.y);
        tree->points.along[2][i] = to_float(local.z);
        tree->points.index[i] = (int32_t)i;
    }
    repeat_last_point(tree);
}

// Cuts a run of points in two again and again, at a power of two so that boxes are never cut.
static void order_points(const split_job *job, const kernel_table *kernels, size_t first,
                         size_t count) {
    if (count <= BRANCHING) {
        return;
    }
    size_t left = BRANCHING;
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

static void merge(tree_box *box, const tree_box *part) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = box->low[axis] < part->low[axis] ? box->low[axis] : part->low[axis];
        box->high[axis] = box->high[axis] > part->high[axis] ? box->high[axis] : part->high[axis];
    }
    box->lowest_index =
        box->lowest_index < part->lowest_index ? box->lowest_index : part->lowest_index;
}

static tree_box box_of_point(const point_columns *points, size_t i) {
    float x = points->along[0][i];
    float y = points->along[1][i];
    float z = points->along[2][i];
    return (tree_box){{x, y, z}, {x, y, z}, points->index[i]};
}

static void draw_boxes(search_tree *tree) {
    for (size_t leaf = 0; leaf < tree->box_count[0]; leaf++) {
        tree_box box = box_of_point(&tree->points, leaf * BRANCHING);
        for (size_t i = 1; i < BRANCHING; i++) {
            tree_box point = box_of_point(&tree->points, leaf * BRANCHING + i);
            merge(&box, &point);
        }
        tree->boxes[0][leaf] = box;
    }
    for (int level = 1; level < tree->levels; level++) {
        for (size_t i = 0; i < tree->box_count[level - 1]; i++) {
            tree_box *parent = &tree->boxes[level][i / BRANCHING];
            if (i % BRANCHING == 0) {
                *parent = tree->boxes[level - 1][i];
            }
            merge(parent, &tree->boxes[level - 1][i]);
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
    fill_columns(tree, cloud);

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
    for (size_t position = 0; position < tree->count; position++) {
        tree->position[tree->points.index[position]] = (int32_t)position;
    }
    draw_boxes(tree);
    return ICP_OK;
}

void icp_tree_free(search_tree *tree) {
    free_columns(&tree->points);
    free(tree->position);
    for (int level = 0; level < tree->levels; level++) {
        free(tree->boxes[level]);
    }
}
