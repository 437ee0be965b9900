// A cloud with its tree and normals. The work is done by the kernels; this shares it out.
#include "core/scan.h"

#include "core/algebra.h"
#include "core/statistics.h"

#include <stdlib.h>

enum { BLOCK_SIZE = 32 * PACKET_SIZE, STRAY_GAP = 10 };

icp_status icp_scan_create(const icp_cloud *cloud, int threads, icp_scan **scan) {
    *scan = NULL;
    if (cloud->count == 0 || cloud->count > ICP_MAX_POINTS ||
        (cloud->dimension != 2 && cloud->dimension != 3)) {
        return ICP_BAD_ARGUMENT;
    }
    icp_scan *made = malloc(sizeof *made);
    if (made == NULL) {
        return ICP_OUT_OF_MEMORY;
    }
    *made = (icp_scan){
        .cloud = *cloud, .extent = icp_cloud_extent(cloud, NULL), .kernels = icp_choose_kernels()};
    made->stray_distance = icp_stray_distance(cloud, made->extent.centre, STRAY_GAP);
    icp_status status = icp_tree_build(cloud, made->extent, threads, &made->tree);
    if (status != ICP_OK) {
        icp_scan_destroy(made);
        return status;
    }
    *scan = made;
    return ICP_OK;
}

void icp_scan_destroy(icp_scan *scan) {
    if (scan != NULL) {
        icp_tree_free(&scan->tree);
        free(scan->patches);
        free(scan);
    }
}

const icp_cloud *icp_scan_cloud(const icp_scan *scan) {
    return &scan->cloud;
}

const icp_patch *icp_scan_patches(const icp_scan *scan) {
    return scan->patches;
}

static patch_job patch_job_for(const icp_scan *scan, int neighbors, icp_patch *patches) {
    int available = (int)smaller((size_t)neighbors, scan->cloud.count);
    return (patch_job){&scan->tree, scan->cloud.dimension, available, patches};
}

icp_status icp_scan_estimate_normals(icp_scan *scan, int neighbors, int threads) {
    size_t count = scan->cloud.count;
    if (neighbors < 2 || neighbors > ICP_MAX_NEIGHBORS) {
        return ICP_BAD_ARGUMENT;
    }
    if (scan->patches == NULL) {
        scan->patches = malloc(count * sizeof *scan->patches);
    }
    if (scan->patches == NULL) {
        return ICP_OUT_OF_MEMORY;
    }
    patch_job job = patch_job_for(scan, neighbors, scan->patches);
    icp_for_blocks(count, BLOCK_SIZE, thread_count(threads, count), scan->kernels->fit_patches,
                   &job);
    return ICP_OK;
}

icp_status icp_scan_typical_patch(const icp_scan *scan, int neighbors, icp_patch *typical) {
    enum { PACKETS = 24, SAMPLES = PACKETS * PACKET_SIZE };
    size_t count = scan->cloud.count;
    if (neighbors < 2 || neighbors > ICP_MAX_NEIGHBORS) {
        return ICP_BAD_ARGUMENT;
    }
    patch_job job = patch_job_for(scan, neighbors, malloc(count * sizeof *job.patches));
    if (job.patches == NULL) {
        return ICP_OUT_OF_MEMORY;
    }
    double support[SAMPLES];
    double thickness[SAMPLES];
    double width[SAMPLES];
    double variation[SAMPLES];
    size_t samples = 0;
    size_t packets = (count + PACKET_SIZE - 1) / PACKET_SIZE;
    for (size_t i = 0; i < smaller(packets, PACKETS); i++) {
        size_t first = PACKET_SIZE * sample_index(i, smaller(packets, PACKETS), packets);
        size_t end = smaller(first + PACKET_SIZE, count);
        scan->kernels->fit_patches(&job, first, end);
        for (size_t position = first; position < end; position++) {
            const icp_patch *patch = &job.patches[scan->tree.points.index[position]];
            support[samples] = patch->support;
            thickness[samples] = patch->thickness;
            width[samples] = patch->width;
            variation[samples++] = patch->variation;
        }
    }
    free(job.patches);
    *typical = (icp_patch){.support = (float)icp_quantile(support, samples, 0.5),
                           .thickness = (float)icp_quantile(thickness, samples, 0.5),
                           .width = (float)icp_quantile(width, samples, 0.5),
                           .variation = (float)icp_quantile(variation, samples, 0.5)};
    // Where points are few or repeated the median can be infinite or zero, which is no spacing.
    if (!(typical->support > 0 && isfinite(typical->support))) {
        typical->support =
            (float)(scan->extent.radius > 0 ? scan->extent.radius / sqrt((double)count) : 1);
    }
    return ICP_OK;
}

void icp_scan_find_nearest(const icp_scan *target, const icp_scan *source, icp_pose pose,
                           double reach, int threads, icp_pair *pairs) {
    const search_tree *from = &source->tree;
    const search_tree *to = &target->tree;
    // The pose between the two trees' own coordinates.
    icp_pose local = {matrix_times(to->scale / from->scale, pose.rotation),
                      times(to->scale, subtract(transform(pose, from->origin), to->origin))};
    nearest_job job = {to, from, local, reach * to->scale, pairs};
    icp_for_blocks(from->count, BLOCK_SIZE, thread_count(threads, from->count),
                   target->kernels->find_nearest, &job);
}
