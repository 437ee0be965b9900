// What the rest of the core may see of a scan.
#ifndef CORE_SCAN_H
#define CORE_SCAN_H

#include "core/algebra.h"
#include "core/kernels/kernels.h"

struct icp_scan {
    icp_cloud cloud; // borrowed
    icp_extent extent;
    double stray_distance; // see icp_stray_distance
    search_tree tree;
    icp_patch *patches;
    const kernel_table *kernels;
};

// Strays are a few points over `gap` times as far from the centre as all the others, such as the
// largest float written for "no return". Returns a distance that only they exceed, or infinity.
double icp_stray_distance(const icp_cloud *cloud, icp_vector centre, double gap);

static inline bool is_stray(const icp_scan *scan, size_t i) {
    return distance_between(scan->cloud.points[i], scan->extent.centre) > scan->stray_distance;
}

static inline icp_vector patch_normal(const icp_patch *patch) {
    return (icp_vector){patch->normal[0], patch->normal[1], patch->normal[2]};
}

static inline bool has_normal(const icp_patch *patch) {
    return patch->width > 0;
}

// A wire in 3D, or a single line of a scanner.
static inline bool is_curve(const icp_patch *patch) {
    return patch->width <= 0.3 * patch->support;
}

#endif
