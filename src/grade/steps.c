// The parts that several labs' references share. They lean on the core where it has them.
#include "core/fit.h"
#include "core/square.h"
#include "grade/lab.h"
#include "io/memory.h"

#include <stdlib.h>

enum { MOST_ITERATIONS = 100 };

icp_vector mean_of(value points) {
    return points.count ? icp_cloud_centroid(&(icp_cloud){points.points, points.count, 3})
                        : (icp_vector){0, 0, 0};
}

icp_matrix scatter_of(value points, mistake slip) {
    icp_vector mean = times(slip != NO_CENTRING, mean_of(points));
    return scatter_about(mean, points.points, points.count);
}

value nearest_points(solver *with, value points, value target) {
    value nearest = new_numbers(with->memory, points.count);
    icp_pair *pairs = allocate_zeroed(points.count, sizeof *pairs);
    icp_scan *from = NULL;
    icp_scan *onto = NULL;
    if (icp_scan_create(&(icp_cloud){points.points, points.count, with->dimension}, 1, &from) ==
            ICP_OK &&
        icp_scan_create(&(icp_cloud){target.points, target.count, with->dimension}, 1, &onto) ==
            ICP_OK) {
        icp_scan_find_nearest(onto, from, icp_pose_identity(), INFINITY, 1, pairs);
    }
    for (size_t i = 0; i < points.count; i++) {
        nearest.numbers[i] = fmax(pairs[i].target, 0);
    }
    icp_scan_destroy(from);
    icp_scan_destroy(onto);
    free(pairs);
    return nearest;
}

// As in Python, -1 picks the last.
value picked_points(solver *with, value from, value indices) {
    value picked = new_points(with->memory, indices.count);
    for (size_t i = 0; i < indices.count && from.count > 0; i++) {
        picked.points[i] =
            from.points[indices.numbers[i] < 0 ? from.count - 1 : (size_t)indices.numbers[i]];
    }
    return picked;
}

value pair_distances(solver *with, value points, value partners) {
    value distances = new_numbers(with->memory, points.count);
    for (size_t i = 0; i < points.count; i++) {
        distances.numbers[i] = distance_between(points.points[i], partners.points[i]);
    }
    return distances;
}

static icp_matrix mistaken_rotation(icp_matrix rotation, mistake slip) {
    double angle = atan2(rotation.y.x, rotation.x.x);
    if (slip == HALF_THE_ANGLES || slip == DEGREES_FOR_RADIANS) {
        return icp_rotation_from_vector(
            (icp_vector){0, 0, slip == HALF_THE_ANGLES ? atan(tan(angle)) : angle / DEGREE});
    }
    return slip == TRANSPOSED ? transpose(rotation) : rotation;
}

// Without `weights`, all pairs pull alike.
icp_pose fit_pairs(value points, value partners, const double *weights, int dimension,
                   mistake slip) {
    icp_vector from = {0, 0, 0};
    icp_vector to = {0, 0, 0};
    icp_matrix correlation = diagonal(0);
    double total = 0;
    int pulling = 0;
    for (size_t i = 0; i < points.count; i++) {
        double weight = weights ? weights[i] : 1;
        from = add(from, times(weight, points.points[i]));
        to = add(to, times(weight, partners.points[i]));
        correlation =
            matrix_add(correlation, outer(times(weight, partners.points[i]), points.points[i]));
        total += weight;
        pulling += weight > 0;
    }
    if (pulling < (weights && slip != TOO_FEW_PAIRS_FITTED ? 3 : 1)) {
        return icp_pose_identity();
    }
    from = times(1 / total, from);
    correlation = matrix_add(correlation, outer(times(slip == NO_CENTRING ? 0 : -1, to), from));
    icp_matrix rotation =
        mistaken_rotation(icp_best_rotation(correlation, dimension, 1e-12 * total), slip);
    icp_pose fit = {rotation, subtract(times(1 / total, to),
                                       slip == UNROTATED_CENTROID ? from : apply(rotation, from))};
    return slip == INVERSE_TRANSFORM ? icp_pose_inverse(fit) : fit;
}

icp_pose pose_of_step(const double step[3], mistake slip) {
    double sign = slip == STEP_SIGN ? -1 : 1;
    double angle = sign * step[2] / (slip == DEGREES_FOR_RADIANS ? DEGREE : 1);
    return (icp_pose){icp_rotation_from_vector((icp_vector){0, 0, angle}),
                      {sign * step[0], sign * step[1], 0}};
}

// `sums` is H and then g, and `row` the Jacobian and then the residual.
void add_term(double sums[12], const double row[4], double weight) {
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            sums[3 * i + j] += weight * row[i] * row[j];
        }
        sums[9 + i] += weight * row[i] * row[3];
    }
}

icp_vector eigenvector(icp_matrix symmetric, int size, int rank, double *eigenvalue) {
    square matrix = icp_square_from_matrix(symmetric, size);
    decomposition found = icp_singular_values(&matrix);
    *eigenvalue = found.value[size - 1 - rank];
    return first_half(found.right[size - 1 - rank]);
}

gated_pairs pairs_within(solver *with, const value *arguments, value points, mistake slip) {
    value nearest = nearest_points(with, points, arguments[1]);
    value distances = pair_distances(with, points, picked_points(with, arguments[1], nearest));
    gated_pairs kept = {new_points(with->memory, points.count), .indices = nearest};
    double threshold = pow(arguments[3].numbers[0], slip == PLAIN_AGAINST_SQUARED ? 2 : 1);
    size_t count = 0;
    for (size_t i = 0; i < points.count; i++) {
        kept.points.points[count] = points.points[i];
        kept.indices.numbers[count] = nearest.numbers[i];
        count += slip == NO_GATE || distances.numbers[i] < threshold;
    }
    kept.points.count = kept.indices.count = count;
    kept.partners = picked_points(with, arguments[1], kept.indices);
    return kept;
}

static icp_vector entry_by_entry(icp_vector first, icp_vector second) {
    return (icp_vector){first.x * second.x, first.y * second.y, first.z * second.z};
}

icp_pose composed(icp_pose step, icp_pose before, mistake slip) {
    icp_pose both = icp_pose_compose(step, before);
    switch (slip) {
    case WRONG_ORDER:
        return icp_pose_compose(before, step);
    case STEP_REPLACES_POSE:
        return step;
    case TRANSLATIONS_ADDED:
        return (icp_pose){both.rotation, add(step.translation, before.translation)};
    case ELEMENTWISE_PRODUCT:
        return (icp_pose){{entry_by_entry(step.rotation.x, before.rotation.x),
                           entry_by_entry(step.rotation.y, before.rotation.y),
                           entry_by_entry(step.rotation.z, before.rotation.z)},
                          entry_by_entry(step.translation, before.translation)};
    default:
        return both;
    }
}

static icp_pose after_step(solver *with, icp_pose step, icp_pose before, mistake slip) {
    if (slip != NO_MISTAKE || find_stage(with->lab, "compose") == NULL) {
        return composed(step, before, slip);
    }
    return use(with, "compose",
               (value[]){pose_value(with->memory, step), pose_value(with->memory, before)})
        .poses[0];
}

// A run that a mistake has sent far away is cut short, before its numbers overflow.
value iterate(solver *with, const value *arguments, step_rule *rule, mistake slip) {
    value history = new_poses(with->memory, MOST_ITERATIONS + 1);
    size_t kept = with->memory->count;
    size_t last = 0;
    history.poses[0] = slip == START_IGNORED ? icp_pose_identity() : arguments[2].poses[0];
    for (bool moving = true; moving && last < (slip == STOPS_EARLY ? 1 : MOST_ITERATIONS); last++) {
        value points =
            moved_points(with, arguments[0], history.poses[slip == SOURCE_NOT_MOVED ? 0 : last]);
        icp_pose step = rule(with, arguments, points, slip);
        icp_pose next = history.poses[last + 1] = after_step(with, step, history.poses[last], slip);
        moving = fmax(icp_rotation_difference(step.rotation, diagonal(1)),
                      length(step.translation)) >= 1e-6 &&
                 length(next.translation) + length(next.rotation.x) + length(next.rotation.y) < 1e3;
        pool_release(with->memory, kept);
    }
    history.count = last + 1;
    return history;
}

static icp_pose plain_step(solver *with, const value *arguments, value points, mistake slip) {
    gated_pairs pairs = pairs_within(with, arguments, points, slip);
    return pairs.points.count < 3 ? icp_pose_identity()
                                  : fit_pairs(pairs.points, pairs.partners, NULL, 2, slip);
}

// As in the given code. `clouds` are the source and the target.
icp_pose plain_icp(solver *with, const value *clouds, icp_pose start, double threshold) {
    value arguments[] = {clouds[0], clouds[1], pose_value(with->memory, start),
                         number_value(with->memory, threshold)};
    value history = iterate(with, arguments, plain_step, NO_MISTAKE);
    return history.poses[history.count - 1];
}
