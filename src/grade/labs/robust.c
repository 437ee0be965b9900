// Lab 4: outliers and bad starts.
#include "grade/lab.h"

enum { RESTARTS = 12 };

// Mostly small, with some far off. Shares of these counts are whole, or clearly not.
static bool ask_distances(solver *with, random_stream *random, int number, question *made) {
    value distances = made->arguments[0] =
        new_numbers(with->memory, number == 1 ? 21 : 8 + 8 * (size_t)number);
    for (size_t i = 0; i < distances.count; i++) {
        distances.numbers[i] = random_between(random, 0, i % 5 == 1 ? 4 : 0.5);
    }
    made->arguments[1] =
        number_value(with->memory, number == 2 ? 0.875 : 0.25 + 0.5 * (number == 0));
    return true;
}

static double ranked(solver *with, value distances, size_t rank) {
    return icp_select(numbers_value(with->memory, distances.numbers, distances.count).numbers,
                      distances.count, rank);
}

static size_t rank_of(value distances, size_t place) {
    size_t nearer = 0;
    for (size_t i = 0; i < distances.count; i++) {
        nearer += distances.numbers[i] < distances.numbers[place];
    }
    return nearer;
}

static value trim(solver *with, const value *arguments, mistake slip) {
    value distances = arguments[0];
    value weights = new_numbers(with->memory, distances.count);
    double share = fmin(
        fmax(slip == SHARE_DROPPED ? 1 - arguments[1].numbers[0] : arguments[1].numbers[0], 0), 1);
    size_t kept = (size_t)(share * (double)distances.count);
    double limit =
        kept ? ranked(with, distances, slip == FARTHEST_KEPT ? distances.count - kept : kept - 1)
             : NAN;
    for (size_t i = 0; i < distances.count; i++) {
        bool inside =
            slip == FARTHEST_KEPT ? distances.numbers[i] >= limit : distances.numbers[i] <= limit;
        weights.numbers[i] = slip == NOT_SORTED ? i < kept : inside;
    }
    for (size_t i = 0; slip == ORDER_FOR_RANK && i < distances.count; i++) {
        weights.numbers[rank_of(distances, i)] = i < kept;
    }
    return weights;
}

static value robust_scale(solver *with, const value *arguments, mistake slip) {
    value distances = arguments[0];
    size_t middles[] = {(distances.count - (slip != ONE_MIDDLE_VALUE)) / 2, distances.count / 2};
    double median = 0;
    for (size_t i = 0; i < distances.count && i < (slip == MEAN_FOR_MEDIAN ? distances.count : 2);
         i++) {
        if (slip == MEAN_FOR_MEDIAN) {
            median += distances.numbers[i] / (double)distances.count;
        } else {
            median += (slip == NOT_SORTED ? distances.numbers[middles[i]]
                                          : ranked(with, distances, middles[i])) /
                      fmin((double)distances.count, 2);
        }
    }
    return number_value(with->memory, (slip == FACTOR_MISSING ? 1 : 1.4826) * median);
}

static value kernel(solver *with, const value *arguments, mistake slip) {
    value weights = new_numbers(with->memory, arguments[0].count);
    double scale = arguments[1].numbers[0];
    for (size_t i = 0; i < weights.count; i++) {
        double squared = pow(arguments[0].numbers[i] / scale, slip == RATIO_NOT_SQUARED ? 1 : 2);
        weights.numbers[i] = pow(1 + squared * (slip == SCALE_NOT_SQUARED ? scale : 1),
                                 slip == CAUCHY_KERNEL ? -1 : -2);
    }
    return weights;
}

static bool ask_with_outliers(solver *with, random_stream *random, int number, question *made) {
    ask_about_room(with, random, room_outline(with, random, 70), 8 + 3 * (size_t)number, made);
    made->arguments[2] = pose_value(with->memory, near_truth(made, random, 6, 0.12));
    made->arguments[3] = number_value(with->memory, 0.875);
    return true;
}

static icp_pose robust_step(solver *with, const value *arguments, value points, mistake slip) {
    value partners = picked_points(with, arguments[1], nearest_points(with, points, arguments[1]));
    value distances = pair_distances(with, points, partners);
    value kept = use(with, "trim", (value[]){distances, arguments[3]});
    value scale = number_value(with->memory,
                               fmax(3 * use(with, "robust_scale", &distances).numbers[0], 0.001));
    value weights = use(with, "kernel", (value[]){distances, scale});
    for (size_t i = 0; i < weights.count; i++) {
        double weight = (slip == NO_KERNEL ? 1 : weights.numbers[i]) *
                        (slip == NOT_TRIMMED ? 1 : kept.numbers[i]);
        weights.numbers[i] = slip == WEIGHTS_IGNORED ? 1 : weight;
    }
    return fit_pairs(points, partners, weights.numbers, 2, NO_MISTAKE);
}

static value robust_icp(solver *with, const value *arguments, mistake slip) {
    return iterate(with, arguments, robust_step, slip);
}

static bool ask_far_start(solver *with, random_stream *random, int number, question *made) {
    (void)number;
    ask_about_room(with, random, room_outline(with, random, 70), 6, made);
    made->arguments[2] = pose_value(with->memory, near_truth(made, random, 25, 0.7));
    made->arguments[3] = numbers_value(with->memory, (double[]){3, 0.8, 0.25, 0.08}, 4);
    return true;
}

static value coarse_to_fine(solver *with, const value *arguments, mistake slip) {
    value thresholds = arguments[3];
    value history = new_poses(
        with->memory, 1 + (slip == STOPS_EARLY ? 1 : smaller(thresholds.count, ICP_MAX_STAGES)));
    history.poses[0] = arguments[2].poses[0];
    for (size_t i = 0; i + 1 < history.count; i++) {
        double threshold =
            thresholds.numbers[slip == FINE_TO_COARSE ? thresholds.count - 1 - i : i];
        history.poses[i + 1] = plain_icp(
            with, arguments, history.poses[slip == EACH_FROM_THE_START ? 0 : i], threshold);
    }
    return history;
}

static bool ask_cost(solver *with, random_stream *random, int number, question *made) {
    ask_with_outliers(with, random, number, made);
    made->arguments[3] = number_value(with->memory, 0.2 + 0.1 * number);
    return true;
}

static value cost(solver *with, const value *arguments, mistake slip) {
    value points = moved_points(
        with, arguments[0], slip == SOURCE_NOT_MOVED ? icp_pose_identity() : arguments[2].poses[0]);
    value distances = pair_distances(
        with, points,
        picked_points(with, arguments[1], nearest_points(with, points, arguments[1])));
    double threshold = arguments[3].numbers[0];
    double cap = slip == SQUARED_AGAINST_PLAIN ? sqrt(threshold) : threshold;
    double sum = 0;
    for (size_t i = 0; i < distances.count; i++) {
        double distance = distances.numbers[i];
        sum += distance < cap || slip == NO_CAP ? distance * distance
                                                : cap * cap * (slip != FAR_POINTS_FREE);
    }
    return number_value(with->memory, sum / (slip == SUM_FOR_MEAN ? 1 : (double)distances.count));
}

// A nearly round room is found only from a start that is close. Its truth is a quarter turn, which
// starts of 0, 30, ... 330 RADIANS miss by 19 degrees.
static void ask_about_round_room(solver *with, random_stream *random, question *made) {
    value room = new_points(with->memory, 50);
    for (size_t i = 0; i < room.count; i++) {
        double angle = random_between(random, 0, 2 * PI);
        room.points[i] =
            times(random_between(random, 1.9, 2.1), (icp_vector){cos(angle), sin(angle), 0});
    }
    ask_about_room(with, random, room, 0, made);
    icp_pose truth = {
        icp_rotation_from_vector((icp_vector){0, 0, random_between(random, 88, 94) * DEGREE}),
        made->truth.translation};
    value source = moved_points(with, made->arguments[0],
                                icp_pose_compose(icp_pose_inverse(truth), made->truth));
    made->arguments[0] = noisy_points(with, random, source, 0);
    made->truth = truth;
}

// The second room looks the same after half a turn, so it has two right poses.
static bool ask_no_start(solver *with, random_stream *random, int number, question *made) {
    made->arguments[2] = number_value(with->memory, 0.5);
    if (number == 2) {
        ask_about_round_room(with, random, made);
        return true;
    }
    value room = room_outline(with, random, 50);
    made->half_turn = number == 1;
    for (size_t i = 0; made->half_turn && i < room.count; i += 2) {
        room.points[i + 1] = times(-1, room.points[i]);
    }
    ask_about_room(with, random, room, 0, made);
    return true;
}

static value restarts(solver *with, const value *arguments, mistake slip) {
    value best = pose_value(with->memory, icp_pose_identity());
    double least = INFINITY;
    for (int i = 0; i < RESTARTS; i++) {
        double angle = (slip == TURNS_IN_DEGREES ? 360 : 2 * PI) * i / RESTARTS;
        icp_matrix turn = icp_rotation_from_vector((icp_vector){0, 0, angle});
        icp_vector from = mean_of(arguments[0]);
        icp_vector shift =
            subtract(mean_of(arguments[1]), slip == UNROTATED_CENTROID ? from : apply(turn, from));
        icp_pose start = {turn, times(slip != CENTROIDS_APART, shift)};
        value outcome =
            pose_value(with->memory, plain_icp(with, arguments, start, arguments[2].numbers[0]));
        double misfit =
            use(with, "cost", (value[]){arguments[0], arguments[1], outcome, arguments[2]})
                .numbers[0];
        misfit *= slip == WORST_KEPT ? -1 : 1;
        best = misfit < least || slip == LAST_KEPT ? outcome : best;
        least = fmin(least, misfit);
    }
    return best;
}

static const stage stages[] = {
    {.name = "trim",
     .points = 10,
     .arguments = "Ln",
     .result = 'l',
     .dimension = 2,
     .questions = 3,
     .make = ask_distances,
     .solve = trim,
     .mistakes = {FARTHEST_KEPT, SHARE_DROPPED, NOT_SORTED, ORDER_FOR_RANK},
     .shown_by = "robust_icp"},
    {.name = "robust_scale",
     .points = 10,
     .arguments = "L",
     .result = 'n',
     .dimension = 2,
     .questions = 3,
     .make = ask_distances,
     .solve = robust_scale,
     .mistakes = {MEAN_FOR_MEDIAN, FACTOR_MISSING, NOT_SORTED, ONE_MIDDLE_VALUE},
     .shown_by = "robust_icp"},
    {.name = "kernel",
     .points = 10,
     .arguments = "Ln",
     .result = 'l',
     .dimension = 2,
     .questions = 3,
     .make = ask_distances,
     .solve = kernel,
     .mistakes = {CAUCHY_KERNEL, RATIO_NOT_SQUARED, SCALE_NOT_SQUARED},
     .shown_by = "robust_icp"},
    {.name = "robust_icp",
     .points = 25,
     .arguments = "PPTn",
     .result = 'H',
     .dimension = 2,
     .questions = 3,
     .make = ask_with_outliers,
     .solve = robust_icp,
     .mistakes = {STOPS_EARLY, WEIGHTS_IGNORED, WRONG_ORDER, STEP_REPLACES_POSE, START_IGNORED,
                  SOURCE_NOT_MOVED, ELEMENTWISE_PRODUCT, NOT_TRIMMED, NO_KERNEL},
     .is_loop = true,
     .judge = judge_against_truth,
     .shown_by = "robust_icp"},
    {.name = "coarse_to_fine",
     .points = 15,
     .arguments = "PPTL",
     .result = 'H',
     .dimension = 2,
     .questions = 3,
     .make = ask_far_start,
     .solve = coarse_to_fine,
     .mistakes = {STOPS_EARLY, EACH_FROM_THE_START, FINE_TO_COARSE},
     .threshold_argument = 3,
     .judge = judge_against_truth,
     .shown_by = "coarse_to_fine"},
    {.name = "cost",
     .points = 10,
     .arguments = "PPTn",
     .result = 'n',
     .dimension = 2,
     .questions = 3,
     .make = ask_cost,
     .solve = cost,
     .mistakes = {FAR_POINTS_FREE, NO_CAP, SUM_FOR_MEAN, SQUARED_AGAINST_PLAIN, SOURCE_NOT_MOVED},
     .shown_by = "restarts"},
    {.name = "restarts",
     .points = 20,
     .arguments = "PPn",
     .result = 'T',
     .dimension = 2,
     .questions = 3,
     .make = ask_no_start,
     .solve = restarts,
     .mistakes = {WORST_KEPT, LAST_KEPT, CENTROIDS_APART, UNROTATED_CENTROID, TURNS_IN_DEGREES},
     .threshold_argument = 2,
     .judge = judge_against_truth,
     .shown_by = "restarts"},
    {0},
};

const lab robust_lab = {
    .name = "robust", .title = "Outliers and bad starts", .stages = stages, .has_given_code = true};
