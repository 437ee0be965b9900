// The loops that take most of the time. kernels.c is compiled once per instruction set, and
// icp_choose_kernels picks the widest that the processor has. All give the same bits.
#ifndef CORE_KERNELS_KERNELS_H
#define CORE_KERNELS_KERNELS_H

#include "core/cells.h"
#include "core/threads.h"
#include "core/tree.h"

typedef struct {
    const search_tree *target, *source;
    icp_pose pose; // from the source tree's coordinates to the target tree's
    double reach;  // in the target tree's
    icp_pair *pairs;
} nearest_job;

typedef struct {
    point_columns points, scratch;
} split_job;

typedef struct {
    const search_tree *tree;
    int dimension, neighbors;
    icp_patch *patches;
} patch_job;

typedef struct {
    const char *name;
    // Reorders a run of points so that the first `left` are the lowest along its widest direction.
    void (*split_points)(const split_job *job, size_t first, size_t count, size_t left);
    block_work *sum_terms; // takes an icp_run and a range of pairs
    // The squared residuals of the accepted pairs among every `stride`th; returns their number.
    size_t (*sample_residuals)(const icp_run *run, size_t stride, double *squares);
    block_work *find_nearest;  // takes a nearest_job and a range of source positions
    block_work *fit_patches;   // takes a patch_job and a range of positions
    block_work *find_partners; // takes an icp_run on a map and a range of pairs
                               // Returns whether any cell is beyond the reach of its key.
    bool (*find_keys)(const icp_vector *points, size_t count, double size, icp_vector origin,
                      uint64_t *keys);
} kernel_table;

extern const kernel_table icp_kernels_baseline, icp_kernels_avx2, icp_kernels_avx512;

const kernel_table *icp_choose_kernels(void);

#endif
