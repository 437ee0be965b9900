// Lab 3: the loop.
#include "grade/lab.h"

// Two clouds of different sizes, the partners, and a threshold on either side of 1.
static bool ask_clouds(solver *with, random_stream *random, int number, question *made) {
    double scale = number % 2 ? 5 : 1;
    value *arguments = made->arguments;
    value both = scattered_points(with, random, 70, 2 * scale);
    arguments[0] = (value){30, .points = both.points};
    arguments[1] = (value){40, .points = both.points + 30};
    arguments[2] = nearest_points(with, arguments[0], arguments[1]);
    arguments[3] = number_value(with->memory, 0.35 * scale);
    return true;
}

static value match(solver *with, const value *arguments, mistake slip) {
    value target = arguments[1];
    value partners = slip ? new_numbers(with->memory, arguments[0].count)
                          : nearest_points(with, arguments[0], target);
    for (size_t i = 0; slip != NO_MISTAKE && slip != FIRST_FOR_NEAREST && i < partners.count; i++) {
        double least = INFINITY;
        for (size_t j = slip == FIRST_ITEM_SKIPPED; j + (slip == LAST_ITEM_SKIPPED) < target.count;
             j++) {
            icp_vector apart = subtract(arguments[0].points[i], target.points[j]);
            double distance =
                slip == CITY_BLOCK_DISTANCE ? fabs(apart.x) + fabs(apart.y) : length(apart);
            partners.numbers[i] = distance < least ? (double)j : partners.numbers[i];
            least = fmin(least, distance);
        }
    }
    return partners;
}

static bool judge_match(const question *asked, value given, phrase *why) {
    return are_nearest(asked->arguments[0], asked->arguments[1], asked->expected, given, why);
}

static value partners_of(solver *with, const value *arguments, mistake slip) {
    return slip == PAIRED_BY_POSITION ? arguments[1]
                                      : picked_points(with, arguments[1], arguments[2]);
}

static value gate(solver *with, const value *arguments, mistake slip) {
    value kept = pair_distances(with, arguments[0], partners_of(with, arguments, slip));
    double threshold = pow(arguments[3].numbers[0], slip == PLAIN_AGAINST_SQUARED ? 2 : 1);
    for (size_t i = 0; i < kept.count; i++) {
        bool near = pow(kept.numbers[i], slip == SQUARED_AGAINST_PLAIN ? 2 : 1) < threshold;
        kept.numbers[i] = near != (slip == TEST_REVERSED) ? arguments[2].numbers[i] : -1;
    }
    return kept;
}

// The last question has two pairs only.
static bool ask_gated(solver *with, random_stream *random, int number, question *made) {
    ask_clouds(with, random, number, made);
    value partners = made->arguments[2] = gate(with, made->arguments, NO_MISTAKE);
    made->arguments[0] =
        moved_points(with, made->arguments[0], random_motion(random, 2, number == 1 ? 170 : 40, 1));
    size_t pairs = 0;
    for (size_t i = 0; i < partners.count; i++) {
        partners.numbers[i] = number == 3 && pairs == 2 ? -1 : partners.numbers[i];
        pairs += partners.numbers[i] >= 0;
    }
    return pairs >= (number == 3 ? 2 : 8) && pairs < partners.count;
}

static value solve(solver *with, const value *arguments, mistake slip) {
    value weights = new_numbers(with->memory, arguments[0].count);
    for (size_t i = 0; i < weights.count; i++) {
        weights.numbers[i] = arguments[2].numbers[i] >= 0 || slip == REJECTED_PAIRS_USED;
    }
    return pose_value(with->memory, fit_pairs(arguments[0], partners_of(with, arguments, slip),
                                              weights.numbers, 2, slip));
}

static bool ask_poses(solver *with, random_stream *random, int number, question *made) {
    for (int i = 0; i < 2; i++) {
        made->arguments[i] =
            pose_value(with->memory, random_motion(random, 2, number % 2 ? 179 : 70, 3));
    }
    return true;
}

static value compose(solver *with, const value *arguments, mistake slip) {
    return pose_value(with->memory, composed(arguments[0].poses[0], arguments[1].poses[0], slip));
}

static value two_results(solver *with, double first, double second, mistake slip) {
    return numbers_value(
        with->memory,
        slip == RESULTS_SWAPPED ? (double[]){second, first} : (double[]){first, second}, 2);
}

static value measure(solver *with, const value *arguments, mistake slip) {
    value distances = pair_distances(with, arguments[0], partners_of(with, arguments, slip));
    double power = slip == MEAN_OF_DISTANCES ? 1 : 2;
    double sum = 0;
    double pairs = 0;
    for (size_t i = 0; i < distances.count; i++) {
        bool counts = arguments[2].numbers[i] >= 0 || slip == REJECTED_PAIRS_USED;
        sum += counts * pow(distances.numbers[i], power);
        pairs += counts;
    }
    double mean = sum / (slip == DIVIDED_BY_ALL ? (double)distances.count : pairs);
    double coverage = pairs / (double)arguments[slip == COVERAGE_OF_TARGET].count;
    coverage = slip == WHOLE_DIVISION ? floor(coverage) : coverage * (slip == PER_CENT ? 100 : 1);
    return two_results(with, pow(mean, slip == NO_SQUARE_ROOT ? 1 : 1 / power), coverage, slip);
}

static value pose_error(solver *with, const value *arguments, mistake slip) {
    icp_pose estimate = arguments[0].poses[0];
    icp_pose truth = arguments[1].poses[0];
    double angle =
        icp_rotation_to_angles(estimate.rotation).z - icp_rotation_to_angles(truth.rotation).z;
    angle = slip == UNWRAPPED_ANGLE ? angle : remainder(angle, 2 * PI);
    angle =
        (slip == SIGNED_ANGLE ? angle : fabs(angle)) / (slip == RADIANS_FOR_DEGREES ? 1 : DEGREE);
    return two_results(with, angle, distance_between(estimate.translation, truth.translation),
                       slip);
}

static bool ask_registration(solver *with, random_stream *random, int number, question *made) {
    ask_about_room(with, random, room_outline(with, random, 70), 8 * (size_t)(number < 2), made);
    made->arguments[2] = pose_value(with->memory, near_truth(made, random, 12, 0.25));
    made->arguments[3] = number_value(with->memory, 0.4);
    return true;
}

static icp_pose step(solver *with, const value *arguments, value points, mistake slip) {
    double threshold = pow(arguments[3].numbers[0], slip == PLAIN_AGAINST_SQUARED ? 2 : 1);
    value pairs[] = {points, arguments[1], {0}, number_value(with->memory, threshold)};
    pairs[2] = use(with, "match", pairs);
    pairs[2] = slip == NO_GATE ? pairs[2] : use(with, "gate", pairs);
    return use(with, "solve", pairs).poses[0];
}

static value icp(solver *with, const value *arguments, mistake slip) {
    return iterate(with, arguments, step, slip);
}

static const stage stages[] = {
    {.name = "match",
     .points = 15,
     .arguments = "PP",
     .result = 'i',
     .dimension = 2,
     .questions = 3,
     .make = ask_clouds,
     .solve = match,
     .mistakes = {FIRST_FOR_NEAREST, CITY_BLOCK_DISTANCE, FIRST_ITEM_SKIPPED, LAST_ITEM_SKIPPED},
     .judge = judge_match,
     .shown_by = "icp"},
    {.name = "gate",
     .points = 10,
     .arguments = "PPjn",
     .result = 'j',
     .dimension = 2,
     .questions = 4,
     .make = ask_clouds,
     .solve = gate,
     .mistakes = {SQUARED_AGAINST_PLAIN, PLAIN_AGAINST_SQUARED, TEST_REVERSED, PAIRED_BY_POSITION},
     .shown_by = "icp"},
    {.name = "solve",
     .points = 15,
     .arguments = "PPj",
     .result = 'T',
     .dimension = 2,
     .questions = 4,
     .make = ask_gated,
     .solve = solve,
     .mistakes = {INVERSE_TRANSFORM, TRANSPOSED, NO_CENTRING, UNROTATED_CENTROID,
                  REJECTED_PAIRS_USED, PAIRED_BY_POSITION, TOO_FEW_PAIRS_FITTED,
                  DEGREES_FOR_RADIANS},
     .judge = judge_fit,
     .shown_by = "icp"},
    {.name = "compose",
     .points = 10,
     .arguments = "TT",
     .result = 'T',
     .dimension = 2,
     .questions = 3,
     .make = ask_poses,
     .solve = compose,
     .mistakes = {WRONG_ORDER, TRANSLATIONS_ADDED, ELEMENTWISE_PRODUCT},
     .shown_by = "icp"},
    {.name = "measure",
     .points = 10,
     .arguments = "PPj",
     .result = '2',
     .dimension = 2,
     .questions = 3,
     .make = ask_gated,
     .solve = measure,
     .mistakes = {COVERAGE_OF_TARGET, NO_SQUARE_ROOT, MEAN_OF_DISTANCES, DIVIDED_BY_ALL,
                  REJECTED_PAIRS_USED, WHOLE_DIVISION, PER_CENT, RESULTS_SWAPPED}},
    {.name = "pose_error",
     .points = 10,
     .arguments = "TT",
     .result = '2',
     .dimension = 2,
     .questions = 6,
     .make = ask_poses,
     .solve = pose_error,
     .mistakes = {RADIANS_FOR_DEGREES, SIGNED_ANGLE, UNWRAPPED_ANGLE, RESULTS_SWAPPED}},
    {.name = "icp",
     .points = 30,
     .arguments = "PPTn",
     .result = 'H',
     .dimension = 2,
     .questions = 3,
     .make = ask_registration,
     .solve = icp,
     .mistakes = {STOPS_EARLY, WRONG_ORDER, STEP_REPLACES_POSE, START_IGNORED, SOURCE_NOT_MOVED,
                  NO_GATE, ELEMENTWISE_PRODUCT, PLAIN_AGAINST_SQUARED},
     .is_loop = true,
     .threshold_argument = 3,
     .judge = judge_against_truth,
     .shown_by = "icp"},
    {0},
};

const lab loop_lab = {.name = "loop", .title = "The ICP loop", .stages = stages};
