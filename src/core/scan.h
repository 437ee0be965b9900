// What the rest of the core may see of a scan.
#ifndef CORE_SCAN_H
#define CORE_SCAN_H

#include "core/kernels/kernels.h"

struct icp_scan {
    icp_cloud cloud; // borrowed
    icp_extent extent;
    search_tree tree;
    icp_patch *patches;
    const kernel_table *kernels;
};

static inline icp_vector patch_normal(const icp_patch *patch) {
    return (icp_vector){patch->normal[0], patch->normal[1], patch->normal[2]};
}

static inline bool has_normal(const icp_patch *patch) {
    return patch->width > 0;
}

#endif
