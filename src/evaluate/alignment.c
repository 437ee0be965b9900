// Lays the estimate over the truth, and measures how well that is determined.
#include "core/algebra.h"
#include "core/fit.h"
#include "core/square.h"
#include "evaluate/evaluate.h"

// A path this much narrower than it is long is a line, written with rounded numbers.
#define NO_WIDTH 1e-6

enum { COMPARED_MOTIONS = 200 };

icp_pose apply_similarity(const similarity *by, icp_pose pose) {
    pose.translation = times(by->scale, pose.translation);
    return icp_pose_compose(by->motion, pose);
}

similarity align_first_poses(const matches *paired) {
    icp_pose back = icp_pose_inverse(*estimate_at(paired, 0));
    return (similarity){icp_pose_compose(*truth_at(paired, 0), back), 1};
}

// Sums over pairs of vectors: a of the estimate, and b of the truth.
typedef struct {
    icp_matrix aa, bb, ba;
} moments;

static void add_moments(moments *sums, icp_vector a, icp_vector b) {
    sums->aa = matrix_add(sums->aa, outer(a, a));
    sums->bb = matrix_add(sums->bb, outer(b, b));
    sums->ba = matrix_add(sums->ba, outer(b, a));
}

// The sum of b . (R a).
static double overlap(const moments *sums, icp_matrix rotation) {
    return trace_of(multiply(transpose(rotation), sums->ba));
}

static double agreement(const moments *sums, icp_matrix rotation) {
    return overlap(sums, rotation) / sqrt(trace_of(sums->aa) * trace_of(sums->bb));
}

static double width_of(icp_matrix sums) {
    square matrix = icp_square_from_matrix(sums, 3);
    decomposition svd = icp_singular_values(&matrix);
    return svd.value[0] > 0 ? sqrt(svd.value[1] / svd.value[0]) : 0;
}

static path_shape shape_of(icp_matrix scatter, icp_vector centre, size_t count) {
    if (sqrt(trace_of(scatter) / (double)count) <= 1e-14 * length(centre)) {
        return STILL_PATH;
    }
    return width_of(scatter) < NO_WIDTH ? STRAIGHT_PATH : BENT_PATH;
}

// Summing offsets from the first position keeps the digits of map coordinates.
static icp_vector centre_of(const matches *paired, const icp_pose *at(const matches *, size_t)) {
    icp_vector first = at(paired, 0)->translation;
    icp_vector sum = {0, 0, 0};
    for (size_t i = 1; i < paired->count; i++) {
        sum = add(sum, subtract(at(paired, i)->translation, first));
    }
    return add(first, times(1 / (double)paired->count, sum));
}

static similarity joining(icp_vector from, icp_vector to, icp_matrix rotation, double scale) {
    return (similarity){{rotation, subtract(to, times(scale, apply(rotation, from)))}, scale};
}

path_fit fit_paths(const matches *paired) {
    icp_vector from = centre_of(paired, estimate_at);
    icp_vector to = centre_of(paired, truth_at);
    moments sums = {0};
    for (size_t i = 0; i < paired->count; i++) {
        add_moments(&sums, subtract(estimate_at(paired, i)->translation, from),
                    subtract(truth_at(paired, i)->translation, to));
    }
    // In space, a flat path can be turned over, which would hide that it is a mirror image.
    bool planar = from.z == 0 && to.z == 0 && sums.aa.z.z == 0 && sums.bb.z.z == 0;
    icp_matrix rotation = icp_best_rotation(sums.ba, planar ? 2 : 3, 0);
    return (path_fit){
        .rigid = joining(from, to, rotation, 1),
        .scaled = joining(from, to, rotation, overlap(&sums, rotation) / trace_of(sums.aa)),
        .estimate_shape = shape_of(sums.aa, from, paired->count),
        .truth_shape = shape_of(sums.bb, to, paired->count),
        .width = width_of(sums.ba),
        .likeness = agreement(&sums, rotation),
        .planar = planar,
        .mirrored = planar && cross(sums.ba.x, sums.ba.y).z < 0,
    };
}

motion_comparison compare_motions(const matches *paired) {
    size_t stride = 1 + paired->count / COMPARED_MOTIONS; // long enough to stand out from noise
    motion_comparison found = {0};
    moments sums = {0};
    for (size_t i = stride; i < paired->count; i += stride) {
        icp_pose a = motion_between(estimate_at(paired, i - stride), estimate_at(paired, i));
        icp_pose b = motion_between(truth_at(paired, i - stride), truth_at(paired, i));
        add_moments(&sums, a.translation, b.translation);
        found.estimate_turning =
            fmax(found.estimate_turning, icp_rotation_difference(a.rotation, diagonal(1)));
        found.truth_turning =
            fmax(found.truth_turning, icp_rotation_difference(b.rotation, diagonal(1)));
    }
    // Where nearly all motion is forward, only the turn of that direction is known.
    double size = sqrt(trace_of(sums.aa) * trace_of(sums.bb));
    icp_matrix turn = icp_best_rotation(sums.ba, 3, 0.01 * size);
    found.agreement = agreement(&sums, diagonal(1));
    found.best_agreement = agreement(&sums, turn);
    found.turn = icp_rotation_difference(turn, diagonal(1));
    found.size = sqrt(trace_of(sums.aa) / trace_of(sums.bb));
    return found;
}
