// X-ICP (Tuna et al., 2024): asks how many pairs push along each principal direction. A direction
// with too few is frozen, and one with only a handful is left to that handful alone.
#include "core/run.h"

#define SOME_PUSH 0.1736   // cos 80 degrees
#define STRONG_PUSH 0.7071 // cos 45 degrees

// The paper's limits are sums over a scan. They are scaled here as if that had 2,500 pairs.
#define FULL_SHARE (250 / 2500.0)
#define PARTIAL_SHARE (180 / 2500.0)
#define LEAST_SHARE (35 / 2500.0)

static icp_vector target_normal(const icp_run *run, size_t i) {
    return patch_normal(&run->target->patches[run->pairs[i].target]);
}

// The force of a point-to-plane pair, or its torque: its row of the Jacobian.
static icp_vector push(const icp_run *run, size_t i, bool rotation) {
    icp_vector normal = target_normal(run, i);
    if (!rotation) {
        return normal;
    }
    icp_vector x = transform(run->state.pose, run->source->cloud.points[i]);
    return cross(times(1 / run->radius, subtract(x, run->centre)), normal);
}

// No longer than 1; zero for a pair that is not accepted.
static icp_vector limited_push(const icp_run *run, size_t i, bool rotation) {
    icp_vector pushed =
        icp_pair_accepted(&run->pairs[i]) ? push(run, i, rotation) : (icp_vector){0, 0, 0};
    return dot(pushed, pushed) > 1 ? unit(pushed) : pushed;
}

// The motion along one direction that the pairs which push at least this hard ask for.
static double motion_wanted(const icp_run *run, const icp_direction *along, double least_push) {
    icp_matrix hessian = diagonal(0);
    icp_vector gradient = {0, 0, 0};
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        if (fabs(dot(limited_push(run, i, along->rotation), along->direction)) >= least_push) {
            icp_vector row = push(run, i, along->rotation);
            icp_vector error = pair_error(run, i);
            double weight = run->pairs[i].weight;
            hessian = matrix_add(hessian, outer(times(weight, row), row));
            gradient = add(gradient, times(weight * dot(target_normal(run, i), error), row));
        }
    }
    square block = icp_square_from_matrix(hessian, 3);
    twist step = icp_solve_determined(&block, make_twist(gradient, (icp_vector){0, 0, 0}),
                                      UNDETERMINED * trace_of(hessian));
    return dot(first_half(step), along->direction);
}

// `some` and `strong` are the pushes along the direction, per pair.
static void classify(icp_run *run, icp_vector direction, bool rotation, double some,
                     double strong) {
    icp_direction *along = &run->state.directions[run->state.direction_count++];
    *along = (icp_direction){direction, rotation, ICP_LOCALIZABLE};
    if (some >= FULL_SHARE || strong >= PARTIAL_SHARE) {
        return;
    }
    double motion = 0;
    along->localizability = ICP_NOT_LOCALIZABLE;
    if (some >= PARTIAL_SHARE || strong >= LEAST_SHARE) {
        along->localizability = ICP_PARTLY_LOCALIZABLE;
        motion = motion_wanted(run, along, some >= PARTIAL_SHARE ? SOME_PUSH : STRONG_PUSH);
    }
    const icp_vector none = {0, 0, 0};
    twist row = rotation ? make_twist(none, direction) : make_twist(direction, none);
    icp_add_constraint(&run->xicp, row, motion);
}

static void classify_all(icp_run *run, const twist *directions, int count, bool rotation) {
    double some[3] = {0};
    double strong[3] = {0};
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        icp_vector pushed = limited_push(run, i, rotation);
        for (int k = 0; k < count; k++) {
            double along = fabs(dot(pushed, first_half(directions[k])));
            some[k] += along * (along >= SOME_PUSH);
            strong[k] += along * (along > STRONG_PUSH);
        }
    }
    double pairs = fmax((double)run->state.accepted, 1);
    for (int k = 0; k < count; k++) {
        classify(run, first_half(directions[k]), rotation, some[k] / pairs, strong[k] / pairs);
    }
}

static void classify_block(icp_run *run, bool rotation) {
    int dimension = run->source->cloud.dimension;
    if (rotation && dimension == 2) {
        classify_all(run, &(twist){{0, 0, 1}}, 1, true);
        return;
    }
    icp_matrix hessian = diagonal(0);
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        if (icp_pair_accepted(&run->pairs[i])) {
            icp_vector row = push(run, i, rotation);
            hessian = matrix_add(hessian, outer(row, row));
        }
    }
    square block = icp_square_from_matrix(hessian, dimension);
    decomposition eigen = icp_singular_values(&block);
    classify_all(run, eigen.right, dimension, rotation);
}

void icp_classify_directions(icp_run *run) {
    run->xicp.count = 0;
    run->state.direction_count = 0;
    classify_block(run, false);
    classify_block(run, true);
}
