// The motions that a frame's pairs do not resist. A motion that seems held must bear three checks,
// since a bare corridor that passes for standing still is the worst mistake that odometry can make.
#include "core/judge/judge.h"
#include "odometry/odometry.h"

// This share of the pairs, and at least one per dimension, must face the motion squarely.
#define LEAST_WITNESS_SHARE 0.0008
#define LEAST_CONFIRMED 0.2

enum { FEWEST_STEEP_3D = 15 }; // a real edge has many; a false one in a corner has few

typedef struct {
    double resistance; // by the map's normals
    double confirmed;  // the part of it that the scan's own normals agree with
    int steep;         // pairs that resist
} testimony;

// Noise grows bumps on the map's walls, and those seem to resist a slide. The scan has other noise,
// so its own normals do not confirm them.
static testimony hear_pairs(const icp_run *run, twist motion) {
    testimony heard = {0};
    for (size_t i = 0; i < run->source->cloud.count; i++) {
        if (run->pairs[i].weight > 0) {
            icp_vector x = transform(run->state.pose, run->source->cloud.points[i]);
            icp_vector lever = times(1 / run->radius, subtract(x, run->centre));
            icp_vector velocity = add(first_half(motion), cross(second_half(motion), lever));
            icp_vector normal = snap_normal(run, i);
            icp_vector own =
                apply(run->state.pose.rotation, patch_normal(&run->source->patches[i]));
            double push = run->pairs[i].weight * dot(normal, velocity);
            heard.resistance +=
                has_normal(&run->source->patches[i]) ? push * dot(normal, velocity) : 0;
            heard.confirmed += push * dot(own, velocity) * dot(own, normal);
            heard.steep += push * push > 0.02 * dot(velocity, velocity);
        }
    }
    return heard;
}

static bool is_held(const icp_run *run, twist motion, double eigenvalue, int strictness) {
    const icp_cloud *source = &run->source->cloud;
    if (eigenvalue <
        strictness * fmax(source->dimension, LEAST_WITNESS_SHARE * (double)source->count)) {
        return false;
    }
    testimony heard = hear_pairs(run, motion);
    return heard.confirmed >= LEAST_CONFIRMED * heard.resistance &&
           (source->dimension == 2 || heard.steep >= strictness * FEWEST_STEEP_3D);
}

// A patch with too few points is worth a try, but proves nothing: it may be a ring and a column
// that meet in a corner.
static void dismiss_sparse_patches(icp_run *run) {
    if (run->on_rail != NULL) {
        for (size_t i = 0; i < run->source->cloud.count; i++) {
            run->on_rail[i] |= isinf(run->target->patches[i].support) != 0;
        }
        icp_weigh(run);
    }
}

void icp_find_free_motions(icp_run *run, int strictness, icp_twists *free_motions) {
    dismiss_sparse_patches(run);
    square hessian = icp_hessian(&run->sums.equations);
    constraints out_of_plane = icp_locked_motions(run);
    hessian = icp_restrict(&hessian, &out_of_plane);
    for (int i = 0; i < out_of_plane.count; i++) { // these sort first, and are skipped
        square_add_outer(&hessian, 10 * (double)run->source->cloud.count, out_of_plane.rows[i]);
    }
    decomposition eigen = icp_singular_values(&hessian);
    free_motions->count = 0;
    for (int i = ICP_AXES - 1; i >= out_of_plane.count; i--) {
        if (!is_held(run, eigen.right[i], eigen.value[i], strictness)) {
            icp_free_motion motion =
                icp_describe_motion(run->centre, diagonal(1 / run->radius), eigen.right[i]);
            memcpy(free_motions->twists[free_motions->count++], motion.twist, sizeof motion.twist);
        }
    }
}
