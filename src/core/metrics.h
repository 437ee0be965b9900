// The methods. Each gives a pair with the error e = x - q a weight matrix W, and ICP minimises the
// sum of e' W e. That is all that tells them apart. docs/methods.md has the equations.
#ifndef CORE_METRICS_H
#define CORE_METRICS_H

#include "core/algebra.h"

// How thick GICP takes a surface to be, as a variance beside 1 along the surface.
#define SURFACE_VARIANCE 1e-3

// A flat disc across the normal, or a ball where there is no normal.
static inline icp_matrix surface_covariance(icp_vector normal) {
    return matrix_add(diagonal(1), outer(times(SURFACE_VARIANCE - 1, normal), normal));
}

static inline bool uses_source_normals(icp_method method) {
    return method == ICP_SYMMETRIC || method == ICP_GICP || method == ICP_VGICP;
}

// All that a method may know about a pair, in the target's frame.
typedef struct {
    icp_vector target_normal, source_normal;
    icp_matrix voxel_covariance; // VGICP
    double planar;               // GenZ: 1 or 0
} pair_surfaces;

static ALWAYS_INLINE icp_matrix weight_of_discs(icp_matrix target, icp_vector source_normal) {
    icp_matrix both = matrix_add(target, surface_covariance(source_normal));
    return matrix_times(2 * SURFACE_VARIANCE, inverse(both));
}

// Each is scaled so that sqrt(e' W e) is about the distance to the surface.
static ALWAYS_INLINE icp_matrix weight_matrix(icp_method method, pair_surfaces pair) {
    icp_vector n = pair.target_normal;
    icp_vector m = pair.source_normal;
    switch (method) {
    case ICP_POINT_TO_PLANE: // only the part of the error along the normal counts
        return outer(n, n);
    case ICP_SYMMETRIC: { // the same along the mean of both normals
        icp_vector mean = add(times(0.5, n), times(copysign(0.5, dot(n, m)), m));
        return outer(mean, mean);
    }
    case ICP_GICP: // both points may be anywhere on their discs
        return weight_of_discs(surface_covariance(n), m);
    case ICP_VGICP: // the same, with the mean of a voxel's points and discs as the target
        return weight_of_discs(pair.voxel_covariance, m);
    case ICP_GENZ: // point-to-plane where the target is flat, point-to-point elsewhere
        return matrix_add(outer(times(pair.planar, n), n), diagonal(1 - pair.planar));
    default: // point-to-point: every direction counts alike
        return diagonal(1);
    }
}

// How much a robust kernel believes a pair, given (residual / scale)^2.
static ALWAYS_INLINE double kernel_weight(icp_kernel kernel, double squared) {
    switch (kernel) {
    case ICP_HUBER:
        return squared <= 1 ? 1 : 1 / sqrt(squared);
    case ICP_CAUCHY:
        return 1 / (1 + squared);
    case ICP_GEMAN_MCCLURE:
        return 1 / ((1 + squared) * (1 + squared));
    case ICP_TUKEY:
        return squared < 1 ? (1 - squared) * (1 - squared) : 0;
    default:
        return 1;
    }
}

// One pair's part of the normal equations H step = -g.
typedef struct {
    icp_matrix shift_shift, shift_turn, turn_turn;
    icp_vector force, torque;
} normal_equations;

// A step (v, w) moves a point at `lever` by v + w x lever. With J the matrix of that, these are
// J' W J and J' W e, written out in 3x3 blocks.
static ALWAYS_INLINE normal_equations equations_of_pair(icp_vector lever, icp_matrix weight,
                                                        icp_vector error) {
    icp_matrix mixed = {cross(lever, weight.x), cross(lever, weight.y), cross(lever, weight.z)};
    icp_matrix columns = transpose(mixed);
    icp_matrix turn = {cross(lever, columns.x), cross(lever, columns.y), cross(lever, columns.z)};
    icp_vector force = apply(weight, error);
    return (normal_equations){weight, mixed, turn, force, cross(lever, force)};
}

#endif
