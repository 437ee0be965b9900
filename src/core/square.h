// Square matrices of up to 6x6, the largest that registration needs.
#ifndef CORE_SQUARE_H
#define CORE_SQUARE_H

#include "core/icplab.h"

// A small motion (shift, turn) in the order of icp_axis, or any other vector of up to six numbers.
typedef struct {
    double at[ICP_AXES];
} twist;

typedef struct {
    int size;
    twist row[ICP_AXES]; // zero beyond `size`
} square;

// matrix = sum of value[i] left[i] right[i]', largest value first. For a symmetric matrix with no
// negative eigenvalue, such as a Hessian, the values and `right` are its eigenvalues and -vectors.
typedef struct {
    double value[ICP_AXES];
    twist left[ICP_AXES], right[ICP_AXES];
} decomposition;

decomposition icp_singular_values(const square *matrix);

// The top left `size` rows and columns.
square icp_square_from_matrix(icp_matrix matrix, int size);

static inline twist make_twist(icp_vector shift, icp_vector turn) {
    return (twist){{shift.x, shift.y, shift.z, turn.x, turn.y, turn.z}};
}

static inline icp_vector first_half(twist a) {
    return (icp_vector){a.at[0], a.at[1], a.at[2]};
}

static inline icp_vector second_half(twist a) {
    return (icp_vector){a.at[3], a.at[4], a.at[5]};
}

static inline double twist_dot(twist a, twist b) {
    double sum = 0;
    for (int i = 0; i < ICP_AXES; i++) {
        sum += a.at[i] * b.at[i];
    }
    return sum;
}

// a + factor b
static inline twist twist_add(twist a, double factor, twist b) {
    for (int i = 0; i < ICP_AXES; i++) {
        a.at[i] += factor * b.at[i];
    }
    return a;
}

static inline twist twist_times(double factor, twist a) {
    return twist_add((twist){{0}}, factor, a);
}

static inline twist square_apply(const square *matrix, twist a) {
    twist result = {{0}};
    for (int i = 0; i < matrix->size; i++) {
        result.at[i] = twist_dot(matrix->row[i], a);
    }
    return result;
}

// matrix += factor a a'
static inline void square_add_outer(square *matrix, double factor, twist a) {
    for (int i = 0; i < matrix->size; i++) {
        matrix->row[i] = twist_add(matrix->row[i], factor * a.at[i], a);
    }
}

#endif
