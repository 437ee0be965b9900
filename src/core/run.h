// The inside of a run, and the stages that the loop in icp.c is made of.
#ifndef CORE_RUN_H
#define CORE_RUN_H

#include "core/metrics.h"
#include "core/scan.h"
#include "core/square.h"

// Directions whose eigenvalue is this small beside the largest are not determined by the pairs.
// Normals are floats, so smaller eigenvalues would be their rounding noise.
#define UNDETERMINED 1e-7

enum { REMEMBERED_POSES = 8, PAIRS_PER_BLOCK = 1024 };

// What one solve needs to know of the pairs: sums over them, each term weighted.
typedef struct {
    double squared_distance; // not weighted
    double pulling;          // pairs with any weight at all
    double weight, cost;
    normal_equations equations; // for a Gauss-Newton step
    // For the closed form, with a and b the two points of a pair as offsets from the centre.
    icp_vector a, b;
    icp_matrix ba;
    double squares; // of a and b
} equation_sums;

enum { SUMS = sizeof(equation_sums) / sizeof(double) };

// Sums over the accepted source points, as offsets from the source's centre.
typedef struct {
    double count, squares;
    icp_vector sum;
} point_spread;

// Linear conditions on a step: row . step = value, with the rows orthonormal.
typedef struct {
    twist rows[ICP_AXES];
    double values[ICP_AXES];
    int count;
} constraints;

typedef struct voxel_model voxel_model;
typedef struct map_partners map_partners;

struct icp_run {
    const icp_scan *source, *target;
    icp_settings settings;
    icp_pose init;
    icp_state state;

    int stage, stage_iterations;
    icp_pose visited[REMEMBERED_POSES]; // this stage's latest poses

    icp_pair *pairs;

    // Steps turn about `centre`, and turns are multiplied by `radius` to make them lengths. The
    // equations then look the same wherever the data lies and whatever its unit.
    icp_vector centre;
    double radius;
    point_spread accepted;
    equation_sums sums;
    constraints xicp;
    icp_vector weak[2]; // ICP_SNAP only: directions that few normals face
    int weak_count;
    bool *on_rail; // per pair, or NULL: known to have no say along the direction `rail`
    icp_vector rail;

    map_partners *partners; // only on a map
    voxel_model *voxels;    // only for VGICP on a scan
    double *scratch;        // one per pair, for trimming
    double (*block_sums)[SUMS];
};

// pairs.c
void icp_match(icp_run *run);
void icp_reject(icp_run *run);

// weigh.c
void icp_weigh(icp_run *run);
void icp_for_pairs(const icp_run *run, block_work *work); // shared among the threads
// `sum_block` leaves a struct of doubles in `block_sums`, and these are added up.
void icp_sum_blocks(const icp_run *run, block_work *sum_block, void *sums, size_t size);

// fit.c: the best rigid motion for point-to-point pairs.
icp_pose icp_fit_closed_form(const icp_run *run);

// solve.c and constraints.c
icp_pose icp_gauss_newton_step(const icp_run *run);
icp_pose icp_hold_locked_axes(const icp_run *run, icp_pose pose);
square icp_hessian(const normal_equations *sums);
void icp_add_constraint(constraints *set, twist row, double value);
constraints icp_locked_motions(const icp_run *run);
square icp_restrict(const square *hessian, const constraints *set);
twist icp_solve_determined(const square *hessian, twist gradient, double smallest_eigenvalue);

// xicp.c
void icp_classify_directions(icp_run *run);

// snap.c
void icp_find_weak_directions(icp_run *run);

// Takes out a normal's lean along the weak directions, unless it is steep. Where a lone ring of a
// spinning scanner meets a wall, the two make up a false slope that travels with the scanner. Its
// normal is near the scanner's axis, so along a level direction such normals must lean much more.
static inline icp_vector snap_normal(const icp_run *run, size_t pair) {
    icp_vector normal = patch_normal(&run->target->patches[run->pairs[pair].target]);
    icp_vector up = transpose(run->state.pose.rotation).z;
    for (int i = 0; i < run->weak_count; i++) {
        double lean = dot(normal, run->weak[i]);
        double upward = fabs(dot(run->weak[i], up)) < 0.25 ? fabs(dot(normal, up)) : 0;
        bool on_rail =
            run->on_rail != NULL && run->on_rail[pair] && fabs(dot(run->weak[i], run->rail)) > 0.9;
        if (fabs(lean) < 0.2 || fabs(lean) < 3.5 * upward || on_rail) {
            normal = subtract(normal, times(lean, run->weak[i]));
        }
    }
    return normal;
}

// schedule.c
bool icp_settled(icp_run *run, icp_pose next);

// e = x - q of a matched pair.
static inline icp_vector pair_error(const icp_run *run, size_t i) {
    return subtract(transform(run->state.pose, run->source->cloud.points[i]),
                    run->target->cloud.points[run->pairs[i].target]);
}

static inline bool uses_closed_form(const icp_settings *settings) {
    return settings->method == ICP_POINT_TO_POINT && settings->lock == 0 && settings->prior == 0 &&
           settings->degeneracy == ICP_NO_DEGENERACY_HANDLING;
}

#endif
