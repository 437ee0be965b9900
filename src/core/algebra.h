// Vectors and 3x3 matrices, passed by value so that code reads like the equations.
#ifndef CORE_ALGEBRA_H
#define CORE_ALGEBRA_H

#include "core/icplab.h"

#include <math.h>

// For functions in hot loops that the compiler would find too large to inline.
#define ALWAYS_INLINE inline __attribute__((always_inline))

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)

static inline icp_vector add(icp_vector a, icp_vector b) {
    return (icp_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline icp_vector subtract(icp_vector a, icp_vector b) {
    return (icp_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline icp_vector times(double factor, icp_vector a) {
    return (icp_vector){factor * a.x, factor * a.y, factor * a.z};
}

static inline double dot(icp_vector a, icp_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline icp_vector cross(icp_vector a, icp_vector b) {
    return (icp_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length(icp_vector a) {
    return sqrt(dot(a, a));
}

static inline double distance_between(icp_vector a, icp_vector b) {
    return length(subtract(a, b));
}

// The zero vector stays zero.
static inline icp_vector unit(icp_vector a) {
    double size = length(a);
    return size > 0 ? times(1 / size, a) : a;
}

// One comparison instead of three, which shows in the voxel filter.
static inline bool same_point(icp_vector a, icp_vector b) {
    return !(fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z) > 0);
}

static inline double component(icp_vector a, int axis) {
    double in_plane = axis == 0 ? a.x : a.y;
    return axis == 2 ? a.z : in_plane;
}

static inline icp_vector axis_vector(int axis) {
    return (icp_vector){axis == 0, axis == 1, axis == 2};
}

static inline icp_vector any_perpendicular(icp_vector a) {
    return unit(cross(a, axis_vector(fabs(a.x) < fabs(a.z) ? 0 : 2)));
}

static inline icp_matrix diagonal(double value) {
    return (icp_matrix){{value, 0, 0}, {0, value, 0}, {0, 0, value}};
}

static inline icp_matrix transpose(icp_matrix m) {
    return (icp_matrix){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

// a b'
static inline icp_matrix outer(icp_vector a, icp_vector b) {
    return (icp_matrix){times(a.x, b), times(a.y, b), times(a.z, b)};
}

static inline icp_matrix matrix_add(icp_matrix a, icp_matrix b) {
    return (icp_matrix){add(a.x, b.x), add(a.y, b.y), add(a.z, b.z)};
}

// Copies the upper triangle into the lower, which spares working that out for a symmetric matrix.
static inline icp_matrix mirror_upper(icp_matrix m) {
    return (icp_matrix){m.x, {m.x.y, m.y.y, m.y.z}, {m.x.z, m.y.z, m.z.z}};
}

static inline icp_matrix matrix_times(double factor, icp_matrix m) {
    return (icp_matrix){times(factor, m.x), times(factor, m.y), times(factor, m.z)};
}

// m a
static inline icp_vector apply(icp_matrix m, icp_vector a) {
    return (icp_vector){dot(m.x, a), dot(m.y, a), dot(m.z, a)};
}

// a b
static inline icp_matrix multiply(icp_matrix a, icp_matrix b) {
    icp_matrix columns = transpose(b);
    return (icp_matrix){apply(columns, a.x), apply(columns, a.y), apply(columns, a.z)};
}

static inline double trace_of(icp_matrix m) {
    return m.x.x + m.y.y + m.z.z;
}

static inline double determinant(icp_matrix m) {
    return dot(m.x, cross(m.y, m.z));
}

static inline icp_matrix inverse(icp_matrix m) {
    icp_matrix cofactors = {cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)};
    return matrix_times(1 / determinant(m), transpose(cofactors));
}

// The sum of (p - centre)(p - centre)'.
static inline icp_matrix scatter_about(icp_vector centre, const icp_vector *points, size_t count) {
    icp_matrix scatter = diagonal(0);
    for (size_t i = 0; i < count; i++) {
        icp_vector offset = subtract(points[i], centre);
        scatter = matrix_add(scatter, outer(offset, offset));
    }
    return scatter;
}

// R a + t
static inline icp_vector transform(icp_pose pose, icp_vector a) {
    return add(apply(pose.rotation, a), pose.translation);
}

#endif
