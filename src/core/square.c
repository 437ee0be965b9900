// The singular value decomposition by Jacobi's method: rotate pairs of rows until all rows are
// perpendicular. Their lengths are then the singular values.
#include "core/square.h"

#include "core/algebra.h"

static void rotate(twist *a, twist *b, double cosine, double sine) {
    twist old_a = *a;
    *a = twist_add(twist_times(cosine, old_a), -sine, *b);
    *b = twist_add(twist_times(cosine, *b), sine, old_a);
}

// Returns whether rows i and j needed turning. `turns` collects the rotations.
static bool make_perpendicular(twist *rows, twist *turns, int i, int j) {
    double first = twist_dot(rows[i], rows[i]);
    double second = twist_dot(rows[j], rows[j]);
    double overlap = twist_dot(rows[i], rows[j]);
    if (!(overlap * overlap > 1e-30 * first * second) || fabs(overlap) < 1e-36) {
        return false;
    }
    double ratio = (second - first) / (2 * overlap);
    double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
    double cosine = 1 / sqrt(1 + tangent * tangent);
    rotate(&rows[i], &rows[j], cosine, cosine * tangent);
    rotate(&turns[i], &turns[j], cosine, cosine * tangent);
    return true;
}

static void sweep_until_perpendicular(twist *rows, twist *turns, int size) {
    bool turned = true;
    for (int sweep = 0; sweep < 30 && turned; sweep++) {
        turned = false;
        for (int i = 0; i < size; i++) {
            for (int j = i + 1; j < size; j++) {
                turned |= make_perpendicular(rows, turns, i, j);
            }
        }
    }
}

decomposition icp_singular_values(const square *matrix) {
    int size = matrix->size;
    double largest = 1e-300; // dividing by it keeps the squares in range in any unit
    for (int i = 0; i < size * size; i++) {
        double entry = fabs(matrix->row[i / size].at[i % size]);
        largest = entry > largest ? entry : largest;
    }

    // Working on the transpose makes `turns` the right vectors, which are complete even where a
    // value is zero.
    twist columns[ICP_AXES] = {{{0}}};
    twist turns[ICP_AXES] = {{{0}}};
    for (int i = 0; i < size; i++) {
        turns[i].at[i] = 1;
        for (int j = 0; j < size; j++) {
            columns[i].at[j] = matrix->row[j].at[i] / largest;
        }
    }
    sweep_until_perpendicular(columns, turns, size);

    decomposition result = {0};
    for (int i = 0; i < size; i++) {
        double value = sqrt(twist_dot(columns[i], columns[i]));
        int place = i;
        for (; place > 0 && result.value[place - 1] < value * largest; place--) {
            result.value[place] = result.value[place - 1];
            result.left[place] = result.left[place - 1];
            result.right[place] = result.right[place - 1];
        }
        result.value[place] = value * largest;
        result.left[place] = twist_times(value > 0 ? 1 / value : 0, columns[i]);
        result.right[place] = turns[i];
    }
    return result;
}

square icp_square_from_matrix(icp_matrix matrix, int size) {
    icp_vector rows[] = {matrix.x, matrix.y, matrix.z};
    square result = {.size = size};
    for (int i = 0; i < size; i++) {
        for (int j = 0; j < size; j++) {
            result.row[i].at[j] = component(rows[i], j);
        }
    }
    return result;
}
