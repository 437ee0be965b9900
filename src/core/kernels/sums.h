// Sums the equations of metrics.h over many pairs. This is plain C: the pairs are copied into
// columns, and the compiler turns each loop down a column into vector code.
#ifndef CORE_KERNELS_SUMS_H
#define CORE_KERNELS_SUMS_H

#include "core/metrics.h"
#include "core/partners.h"

#include <string.h>

// Every sum is kept in eight parts on any processor, so that all of them round alike.
enum { PARTS = 8, ROWS = 8 * PARTS };

typedef struct {
    double x[ROWS], y[ROWS], z[ROWS];
} vector_column;

typedef struct {
    vector_column x, y, z;
} matrix_column;

static inline icp_vector get(const vector_column *column, size_t row) {
    return (icp_vector){column->x[row], column->y[row], column->z[row]};
}

static inline void put(vector_column *column, size_t row, icp_vector a) {
    column->x[row] = a.x, column->y[row] = a.y, column->z[row] = a.z;
}

// The matrices here are symmetric.
static inline icp_matrix get_matrix(const matrix_column *column, size_t row) {
    return mirror_upper(
        (icp_matrix){get(&column->x, row), get(&column->y, row), get(&column->z, row)});
}

static inline void put_matrix(matrix_column *column, size_t row, icp_matrix m) {
    put(&column->x, row, m.x), put(&column->y, row, m.y), put(&column->z, row, m.z);
}

// A batch of accepted pairs. Rows from `count` on repeat the first with no share.
typedef struct {
    size_t count, pair[ROWS];
    vector_column source, target, source_normal, target_normal, voxel_mean;
    matrix_column voxel_covariance;
    double planar[ROWS], share[ROWS];
    // Worked out from those:
    vector_column offset, error;
    matrix_column weight;
    double squared_distance[ROWS], squared_residual[ROWS], belief[ROWS];
} batch;

// Takes the next accepted pairs from `*next` on.
static inline void pick_pairs(const icp_run *run, size_t *next, size_t end, size_t stride,
                              batch *rows) {
    size_t count = 0;
    size_t i = *next;
    for (; i < end && count < ROWS; i += stride) {
        if (icp_pair_accepted(&run->pairs[i])) {
            rows->share[count] = 1;
            rows->pair[count++] = i;
        } else {
            run->pairs[i].weight = 0;
        }
    }
    *next = i;
    rows->count = count;
    for (; count % PARTS != 0; count++) {
        rows->pair[count] = rows->pair[0];
        rows->share[count] = 0;
    }
}

static inline size_t rows_in_use(const batch *rows) {
    return (rows->count + PARTS - 1) / PARTS * PARTS;
}

static ALWAYS_INLINE void fill_row(const icp_run *run, icp_method method, batch *rows, size_t row) {
    size_t i = rows->pair[row];
    int32_t j = run->pairs[i].target;
    put(&rows->source, row, run->source->cloud.points[i]);
    put(&rows->target, row, run->target->cloud.points[j]);
    if (method != ICP_POINT_TO_POINT && method != ICP_VGICP) {
        put(&rows->target_normal, row,
            run->weak_count > 0 ? snap_normal(run, i) : patch_normal(&run->target->patches[j]));
    }
    if (uses_source_normals(method)) {
        put(&rows->source_normal, row, patch_normal(&run->source->patches[i]));
    }
    if (method == ICP_GENZ) {
        rows->planar[row] = run->pairs[i].planar;
        rows->share[row] *= run->pairs[i].planar ? run->state.alpha : 1 - run->state.alpha;
    }
}

static inline void fill_voxels(const icp_run *run, batch *rows, size_t used) {
    icp_vector points[ROWS];
    int32_t nearest[ROWS] = {0};
    const voxel_average *voxels[ROWS];
    for (size_t row = 0; row < used; row++) {
        points[row] = transform(run->state.pose, get(&rows->source, row));
        nearest[row] = run->pairs[rows->pair[row]].target;
    }
    if (run->voxels != NULL) {
        icp_voxel_model_find(run->voxels, points, nearest, used, voxels);
    }
    for (size_t row = 0; row < used; row++) {
        const voxel_average *voxel =
            run->voxels ? voxels[row] : &run->partners->averages[nearest[row]];
        put(&rows->voxel_mean, row, voxel->mean);
        put_matrix(&rows->voxel_covariance, row, voxel->covariance);
    }
}

static ALWAYS_INLINE void measure_rows_by(const icp_run *run, icp_method method, batch *rows) {
    size_t used = rows_in_use(rows);
    for (size_t row = 0; row < used; row++) {
        fill_row(run, method, rows, row);
    }
    if (method == ICP_VGICP) {
        fill_voxels(run, rows, used);
    }
    const icp_pose pose = run->state.pose;
    const icp_vector centre = run->centre;
    for (size_t row = 0; row < used; row++) {
        icp_vector x = transform(pose, get(&rows->source, row));
        icp_vector gap = subtract(x, get(&rows->target, row));
        icp_vector error = method == ICP_VGICP ? subtract(x, get(&rows->voxel_mean, row)) : gap;
        pair_surfaces surfaces = {get(&rows->target_normal, row),
                                  apply(pose.rotation, get(&rows->source_normal, row)),
                                  get_matrix(&rows->voxel_covariance, row), rows->planar[row]};
        icp_matrix weight = mirror_upper(weight_matrix(method, surfaces));
        // The symmetric method moves both points toward each other, so it pulls midway.
        icp_vector point = method == ICP_SYMMETRIC ? subtract(x, times(0.5, gap)) : x;
        put(&rows->offset, row, subtract(point, centre));
        put(&rows->error, row, error);
        put_matrix(&rows->weight, row, weight);
        rows->squared_distance[row] = dot(gap, gap);
        rows->squared_residual[row] = fabs(dot(error, apply(weight, error)));
    }
}

// Naming the method makes the compiler write a loop for each, with no switch left inside.
static void measure_rows(const icp_run *run, batch *rows) {
    switch (run->settings.method) {
    case ICP_POINT_TO_POINT:
        measure_rows_by(run, ICP_POINT_TO_POINT, rows);
        break;
    case ICP_POINT_TO_PLANE:
        measure_rows_by(run, ICP_POINT_TO_PLANE, rows);
        break;
    case ICP_SYMMETRIC:
        measure_rows_by(run, ICP_SYMMETRIC, rows);
        break;
    case ICP_GICP:
        measure_rows_by(run, ICP_GICP, rows);
        break;
    case ICP_VGICP:
        measure_rows_by(run, ICP_VGICP, rows);
        break;
    case ICP_GENZ:
        measure_rows_by(run, ICP_GENZ, rows);
        break;
    default: // a method that you add works at once, only slower
        measure_rows_by(run, run->settings.method, rows);
    }
}

static ALWAYS_INLINE void believe_rows(const icp_run *run, icp_kernel kernel, batch *rows) {
    double per_squared_scale = 1 / (run->state.kernel_scale * run->state.kernel_scale);
    size_t used = rows_in_use(rows);
    for (size_t row = 0; row < used; row++) {
        rows->belief[row] = kernel_weight(kernel, per_squared_scale * rows->squared_residual[row]);
        rows->squared_distance[row] = row < rows->count ? rows->squared_distance[row] : 0;
    }
    for (size_t row = 0; row < rows->count; row++) {
        run->pairs[rows->pair[row]].weight = (float)rows->belief[row];
    }
}

// The parts of each number in an equation_sums, in the order of its fields.
typedef double partial_sums[SUMS][PARTS];
#define FIELD(name) (offsetof(equation_sums, name) / sizeof(double))

static inline void add_vector(partial_sums sums, size_t field, size_t part, icp_vector a) {
    sums[field][part] += a.x, sums[field + 1][part] += a.y, sums[field + 2][part] += a.z;
}

static inline void add_matrix(partial_sums sums, size_t field, size_t part, icp_matrix m) {
    add_vector(sums, field, part, m.x);
    add_vector(sums, field + 3, part, m.y);
    add_vector(sums, field + 6, part, m.z);
}

static ALWAYS_INLINE void add_row(const batch *restrict rows, size_t row, bool closed_form,
                                  double per_radius, size_t part, partial_sums sums) {
    double weight = rows->belief[row] * rows->share[row];
    icp_matrix matrix = matrix_times(weight, get_matrix(&rows->weight, row));
    sums[FIELD(squared_distance)][part] += rows->squared_distance[row];
    sums[FIELD(pulling)][part] += trace_of(matrix) > 0 ? 1.0 : 0.0;
    sums[FIELD(weight)][part] += weight;
    sums[FIELD(cost)][part] += weight * rows->squared_residual[row];
    icp_vector a = get(&rows->offset, row);
    icp_vector error = get(&rows->error, row);
    if (closed_form) {
        icp_vector b = subtract(a, error);
        add_vector(sums, FIELD(a), part, times(weight, a));
        add_vector(sums, FIELD(b), part, times(weight, b));
        add_matrix(sums, FIELD(ba), part, outer(times(weight, b), a));
        sums[FIELD(squares)][part] += weight * (dot(a, a) + dot(b, b));
    } else {
        normal_equations pair = equations_of_pair(times(per_radius, a), matrix, error);
        add_matrix(sums, FIELD(equations.shift_shift), part, pair.shift_shift);
        add_matrix(sums, FIELD(equations.shift_turn), part, pair.shift_turn);
        add_matrix(sums, FIELD(equations.turn_turn), part, mirror_upper(pair.turn_turn));
        add_vector(sums, FIELD(equations.force), part, pair.force);
        add_vector(sums, FIELD(equations.torque), part, pair.torque);
    }
}

static ALWAYS_INLINE void add_rows(const batch *restrict rows, bool closed_form, double per_radius,
                                   partial_sums sums) {
    for (size_t first = 0; first < rows->count; first += PARTS) {
        for (size_t part = 0; part < PARTS; part++) {
            add_row(rows, first + part, closed_form, per_radius, part, sums);
        }
    }
}

static void sum_terms(const void *context, size_t first, size_t end) {
    const icp_run *run = context;
    partial_sums sums = {{0}};
    batch rows;
    for (size_t next = first; next < end;) {
        pick_pairs(run, &next, end, 1, &rows);
        measure_rows(run, &rows);
        if (run->settings.kernel == ICP_NO_KERNEL) { // vector code would work out every kernel
            believe_rows(run, ICP_NO_KERNEL, &rows);
        } else {
            believe_rows(run, run->settings.kernel, &rows);
        }
        if (uses_closed_form(&run->settings)) {
            add_rows(&rows, true, 0, sums);
        } else {
            add_rows(&rows, false, 1 / run->radius, sums);
        }
    }
    double totals[SUMS] = {0};
    for (size_t field = 0; field < SUMS; field++) {
        for (size_t part = 0; part < PARTS; part++) {
            totals[field] += sums[field][part];
        }
    }
    memcpy(run->block_sums[first / PAIRS_PER_BLOCK], totals, sizeof totals);
}

static size_t sample_residuals(const icp_run *run, size_t stride, double *squares) {
    size_t count = 0;
    batch rows;
    for (size_t next = 0; next < run->source->cloud.count; count += rows.count) {
        pick_pairs(run, &next, run->source->cloud.count, stride, &rows);
        measure_rows(run, &rows);
        memcpy(squares + count, rows.squared_residual, rows.count * sizeof *squares);
    }
    return count;
}

#endif
