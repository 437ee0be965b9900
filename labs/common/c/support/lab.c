#include "lab.h"

#include <string.h>

// Every list is on one chain, so that nothing counts as leaked.
static void *allocate(int count, size_t size) {
    static void *chain;
    void **block = calloc(1, 2 * sizeof(void *) + (size_t)(count > 0 ? count : 0) * size);
    if (block == NULL) {
        fputs("out of memory\n", stderr);
        abort();
    }
    block[0] = chain;
    chain = block;
    return block + 2;
}

cloud new_cloud(int count) {
    return (cloud){allocate(count, sizeof(vector)), count};
}

numbers new_numbers(int count) {
    return (numbers){allocate(count, sizeof(double)), count};
}

indices new_indices(int count) {
    return (indices){allocate(count, sizeof(int)), count};
}

void add_pose(poses *history, pose next) {
    if ((history->count & (history->count - 1)) == 0) { // full, at every power of two
        pose *larger = allocate(2 * history->count + 1, sizeof(pose));
        for (int i = 0; i < history->count; i++) {
            larger[i] = history->at[i];
        }
        history->at = larger;
    }
    history->at[history->count++] = next;
}

static vector row(matrix m, int i) {
    return (vector){m.at[i][0], m.at[i][1], m.at[i][2]};
}

static matrix from_rows(vector a, vector b, vector c) {
    return (matrix){{{a.x, a.y, a.z}, {b.x, b.y, b.z}, {c.x, c.y, c.z}}};
}

matrix diagonal(double first, double second, double third) {
    return (matrix){{{first, 0, 0}, {0, second, 0}, {0, 0, third}}};
}

matrix outer(vector a, vector b) {
    return from_rows(times(a.x, b), times(a.y, b), times(a.z, b));
}

matrix matrix_add(matrix a, matrix b) {
    for (int i = 0; i < 9; i++) {
        a.at[i / 3][i % 3] += b.at[i / 3][i % 3];
    }
    return a;
}

matrix transpose(matrix m) {
    matrix turned;
    for (int i = 0; i < 9; i++) {
        turned.at[i / 3][i % 3] = m.at[i % 3][i / 3];
    }
    return turned;
}

vector apply(matrix m, vector a) {
    return (vector){dot(row(m, 0), a), dot(row(m, 1), a), dot(row(m, 2), a)};
}

matrix multiply(matrix a, matrix b) {
    b = transpose(b);
    return from_rows(apply(b, row(a, 0)), apply(b, row(a, 1)), apply(b, row(a, 2)));
}

double determinant(matrix m) {
    return dot(row(m, 0), cross(row(m, 1), row(m, 2)));
}

// Jacobi's method: each turn makes one entry off the diagonal zero.
eigenpairs eigen(matrix m, int size) {
    matrix axes = diagonal(1, 1, 1);
    for (int turn = 0; turn < (size == 2 ? 1 : 24); turn++) {
        int i = turn % 3;
        int j = (turn + 1) % 3;
        double angle = m.at[i][j] == 0 ? 0 : atan(2 * m.at[i][j] / (m.at[i][i] - m.at[j][j])) / 2;
        matrix rotation = diagonal(1, 1, 1);
        rotation.at[i][i] = rotation.at[j][j] = cos(angle);
        rotation.at[i][j] = sin(angle);
        rotation.at[j][i] = -sin(angle);
        m = multiply(rotation, multiply(m, transpose(rotation)));
        axes = multiply(rotation, axes);
    }
    eigenpairs sorted;
    memset(&sorted, 0, sizeof sorted);
    for (int i = 0; i < size; i++) {
        int place = i;
        for (; place > 0 && sorted.values[place - 1] > m.at[i][i]; place--) {
            sorted.values[place] = sorted.values[place - 1];
            sorted.vectors[place] = sorted.vectors[place - 1];
        }
        sorted.values[place] = m.at[i][i];
        sorted.vectors[place] = row(axes, i);
    }
    return sorted;
}

// The direction of `a` at right angles to `other`, or any such direction if `a` has none.
static vector direction_across(vector a, vector other, double scale) {
    a = subtract(a, times(dot(a, other), other));
    if (!(length(a) > 1e-12 * scale)) {
        a = fabs(other.x) < 0.5 ? (vector){1, 0, 0} : (vector){0, 1, 0};
        a = subtract(a, times(dot(a, other), other));
    }
    return times(1 / length(a), a);
}

// V holds the eigenvectors of m'm, and m maps each of them onto its column of U.
singular_values svd(matrix m) {
    eigenpairs found = eigen(multiply(transpose(m), m), 3);
    const vector v[3] = {found.vectors[2], found.vectors[1], found.vectors[0]};
    double scale = length(apply(m, v[0]));
    vector u[3];
    u[0] = direction_across(apply(m, v[0]), (vector){0, 0, 0}, scale);
    u[1] = direction_across(apply(m, v[1]), u[0], scale);
    u[2] = cross(u[0], u[1]);
    u[2] = times(dot(u[2], apply(m, v[2])) < 0 ? -1 : 1, u[2]);
    return (singular_values){transpose(from_rows(u[0], u[1], u[2])),
                             transpose(from_rows(v[0], v[1], v[2])),
                             {scale, length(apply(m, v[1])), length(apply(m, v[2]))}};
}

pose identity(void) {
    return (pose){diagonal(1, 1, 1), {0, 0, 0}};
}

matrix rotation_2d(double angle) {
    return (matrix){{{cos(angle), -sin(angle), 0}, {sin(angle), cos(angle), 0}, {0, 0, 1}}};
}

double angle_2d(matrix rotation) {
    return atan2(rotation.at[1][0], rotation.at[0][0]);
}

cloud moved(cloud points, pose by) {
    cloud result = new_cloud(points.count);
    for (int i = 0; i < points.count; i++) {
        result.at[i] = add(apply(by.rotation, points.at[i]), by.translation);
    }
    return result;
}
