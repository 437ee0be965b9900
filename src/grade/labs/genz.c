// Lab 6: GenZ-ICP, on scans of a corridor.
#include "grade/lab.h"

#define RADIUS 0.3
#define LIMIT 0.1
enum { FEWEST_NEIGHBOURS = 5 };

static bool ask_patch(solver *with, random_stream *random, int number, question *made) {
    made->arguments[0] = flat_patch(with, random, 6 + 2 * (size_t)number, 0.2 + 0.3 * number, 3);
    return true;
}

static value variation(solver *with, const value *arguments, mistake slip) {
    double eigenvalues[2];
    for (int rank = 0; rank < 2; rank++) {
        eigenvector(scatter_of(arguments[0], slip), 2, rank, &eigenvalues[rank]);
    }
    double total = eigenvalues[1] + (slip == RATIO_OF_EIGENVALUES ? 0 : eigenvalues[0]);
    return number_value(with->memory,
                        total > 0 ? eigenvalues[slip == LARGEST_EIGENVALUE] / total : 0);
}

static value classify(solver *with, const value *arguments, mistake slip) {
    value target = arguments[0];
    value planar = new_numbers(with->memory, target.count);
    value neighbours = new_points(with->memory, target.count);
    double radius = pow(arguments[1].numbers[0], slip == SQUARED_AGAINST_PLAIN ? 0.5 : 1);
    size_t fewest =
        slip == SPARSE_POINTS_PLANAR ? 1 : FEWEST_NEIGHBOURS + (slip == ITSELF_NOT_COUNTED);
    for (size_t i = 0; i < target.count; i++) {
        neighbours.count = 0;
        for (size_t j = 0; j < target.count; j++) {
            neighbours.points[neighbours.count] = target.points[j];
            neighbours.count += distance_between(target.points[i], target.points[j]) < radius;
        }
        planar.numbers[i] =
            neighbours.count >= fewest && (use(with, "variation", &neighbours).numbers[0] <
                                           arguments[2].numbers[0]) != (slip == TEST_REVERSED);
    }
    return planar;
}

static bool ask_scan(solver *with, random_stream *random, int number, question *made) {
    ask_about_corridor(with, random, number ? WITH_DOOR : CLOSED, made);
    made->arguments[0] = made->arguments[1];
    made->arguments[1] = number_value(with->memory, RADIUS);
    made->arguments[2] = number_value(with->memory, LIMIT);
    return true;
}

// The last question has no pairs.
static bool ask_flags(solver *with, random_stream *random, int number, question *made) {
    made->arguments[0] = new_numbers(with->memory, number == 3 ? 0 : 11 + 2 * (size_t)number);
    for (size_t i = 0; i < made->arguments[0].count; i++) {
        made->arguments[0].numbers[i] = random_between(random, 0, 1) < 0.7;
    }
    return true;
}

static value adaptive_alpha(solver *with, const value *arguments, mistake slip) {
    double planar = 0;
    for (size_t i = 0; i < arguments[0].count; i++) {
        planar += (arguments[0].numbers[i] != 0) != (slip == ALPHA_REVERSED);
    }
    double alpha = planar / fmax((double)arguments[0].count, 1);
    return number_value(with->memory, slip == WHOLE_DIVISION ? floor(alpha) : alpha);
}

static value blend(solver *with, const value *arguments, mistake slip) {
    value sums = new_numbers(with->memory, 12);
    double alpha = slip == ALPHA_REVERSED ? 1 - arguments[4].numbers[0] : arguments[4].numbers[0];
    for (size_t i = 0; i < arguments[0].count; i++) {
        bool planar = arguments[3].numbers[i] != 0;
        icp_vector point = arguments[0].points[i];
        icp_vector error =
            times(slip == RESIDUAL_SIGN ? -1 : 1, subtract(point, arguments[1].points[i]));
        double weight = planar ? alpha : 1 - alpha;
        for (int axis = 0; axis < (planar ? 1 : 2); axis++) {
            icp_vector along = planar ? arguments[2].points[i] : axis_vector(axis);
            double turning = cross(point, along).z * (slip == JACOBIAN_SIGN ? -1 : 1);
            add_term(sums.numbers, (double[]){along.x, along.y, turning, dot(along, error)},
                     slip == WEIGHTS_IGNORED ? 1 : weight);
        }
    }
    return sums;
}

static void add_classes(solver *with, question *made) {
    made->arguments[5] = classify(with,
                                  (value[]){made->arguments[1], number_value(with->memory, RADIUS),
                                            number_value(with->memory, LIMIT)},
                                  NO_MISTAKE);
}

// From the arguments of genz_icp to those of blend.
static void gather_pairs(solver *with, const value *arguments, value points, mistake slip,
                         value *gathered) {
    gated_pairs pairs = pairs_within(with, arguments, points, slip);
    value normals = picked_points(with, arguments[4], pairs.indices);
    value planar = new_numbers(with->memory, pairs.indices.count);
    for (size_t i = 0; i < planar.count; i++) {
        bool is_planar = arguments[5].numbers[(size_t)pairs.indices.numbers[i]] != 0;
        planar.numbers[i] = slip == ALL_PLANAR || (is_planar && slip != NONE_PLANAR);
    }
    value alpha = slip == ALPHA_FIXED ? number_value(with->memory, 0.5)
                                      : use(with, "adaptive_alpha",
                                            slip == ALPHA_OF_TARGET ? &arguments[5] : &planar);
    const value all[] = {pairs.points, pairs.partners, normals, planar, alpha};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        gathered[i] = all[i];
    }
}

static bool ask_pairs(solver *with, random_stream *random, int number, question *made) {
    ask_about_corridor(with, random, number % 2 ? WITH_DOOR : ENDLESS, made);
    add_classes(with, made);
    gather_pairs(with, made->arguments,
                 moved_points(with, made->arguments[0], made->arguments[2].poses[0]), NO_MISTAKE,
                 made->arguments);
    return made->arguments[4].numbers[0] > 0.55 && made->arguments[4].numbers[0] < 0.95;
}

static bool ask_hessian(solver *with, random_stream *random, int number, question *made) {
    bool mixed = ask_pairs(with, random, number, made);
    made->arguments[0] =
        matrix_value(with->memory, *blend(with, made->arguments, NO_MISTAKE).matrix);
    return mixed;
}

static value condition_number(solver *with, const value *arguments, mistake slip) {
    int size = slip == WHOLE_MATRIX ? 3 : 2;
    double smallest = 0;
    double largest = 0;
    eigenvector(*arguments[0].matrix, size, 0, &smallest);
    eigenvector(*arguments[0].matrix, size, size - 1, &largest);
    double ratio = slip == UPSIDE_DOWN ? smallest / largest : largest / smallest;
    return number_value(with->memory, slip == SQUARE_ROOT_TAKEN ? sqrt(ratio) : ratio);
}

static bool ask_registration(solver *with, random_stream *random, int number, question *made) {
    ask_about_corridor(with, random, number == 1 ? ENDLESS : WITH_DOOR, made);
    add_classes(with, made);
    return true;
}

static icp_pose step(solver *with, const value *arguments, value points, mistake slip) {
    value pairs[MAX_ARGUMENTS];
    gather_pairs(with, arguments, points, slip, pairs);
    value sums = use(with, "blend", pairs);
    icp_vector found = {0, 0, 0};
    if (fabs(determinant(*sums.matrix)) > 1e-12) {
        found = apply(inverse(*sums.matrix), times(-1, sums.points[3]));
    }
    return pose_of_step((double[]){found.x, found.y, found.z}, slip);
}

static value genz_icp(solver *with, const value *arguments, mistake slip) {
    return iterate(with, arguments, step, slip);
}

static const stage stages[] = {
    {.name = "variation",
     .points = 15,
     .arguments = "P",
     .result = 'n',
     .dimension = 2,
     .questions = 3,
     .make = ask_patch,
     .solve = variation,
     .mistakes = {LARGEST_EIGENVALUE, RATIO_OF_EIGENVALUES, NO_CENTRING}},
    {.name = "classify",
     .points = 15,
     .arguments = "Pnn",
     .result = 'f',
     .dimension = 2,
     .questions = 2,
     .make = ask_scan,
     .solve = classify,
     .mistakes = {SPARSE_POINTS_PLANAR, ITSELF_NOT_COUNTED, TEST_REVERSED, SQUARED_AGAINST_PLAIN}},
    {.name = "adaptive_alpha",
     .points = 10,
     .arguments = "F",
     .result = 'n',
     .dimension = 2,
     .questions = 4,
     .make = ask_flags,
     .solve = adaptive_alpha,
     .mistakes = {ALPHA_REVERSED, WHOLE_DIVISION},
     .shown_by = "genz_icp"},
    {.name = "blend",
     .points = 25,
     .arguments = "Pppfn",
     .result = 'E',
     .dimension = 2,
     .questions = 2,
     .make = ask_pairs,
     .solve = blend,
     .mistakes = {ALPHA_REVERSED, WEIGHTS_IGNORED, JACOBIAN_SIGN, RESIDUAL_SIGN},
     .shown_by = "genz_icp"},
    {.name = "condition_number",
     .points = 10,
     .arguments = "M",
     .result = 'n',
     .dimension = 2,
     .questions = 3,
     .make = ask_hessian,
     .solve = condition_number,
     .mistakes = {SQUARE_ROOT_TAKEN, WHOLE_MATRIX, UPSIDE_DOWN}},
    {.name = "genz_icp",
     .points = 25,
     .arguments = "PPTnug",
     .result = 'H',
     .dimension = 2,
     .questions = 3,
     .make = ask_registration,
     .solve = genz_icp,
     .mistakes = {STOPS_EARLY, STEP_SIGN, WRONG_ORDER, STEP_REPLACES_POSE, START_IGNORED,
                  SOURCE_NOT_MOVED, NO_GATE, ELEMENTWISE_PRODUCT, ALL_PLANAR, NONE_PLANAR,
                  ALPHA_FIXED, ALPHA_OF_TARGET},
     .is_loop = true,
     .threshold_argument = 3,
     .judge = judge_against_truth,
     .shown_by = "genz_icp"},
    {0},
};

const lab genz_lab = {
    .name = "genz", .title = "GenZ-ICP in a corridor", .stages = stages, .has_given_code = true};
