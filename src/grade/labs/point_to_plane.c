// Lab 5: point-to-plane and degeneracy.
#include "grade/lab.h"

#define FREE_BELOW 0.001

static bool ask_patch(solver *with, random_stream *random, int number, question *made) {
    made->arguments[0] = flat_patch(with, random, 5 + 2 * (size_t)number, 0.1, 4);
    return true;
}

static value normal_of(solver *with, const value *arguments, mistake slip) {
    double eigenvalue = 0;
    return point_value(with->memory, eigenvector(scatter_of(arguments[0], slip), 2,
                                                 slip == LARGEST_EIGENVALUE, &eigenvalue));
}

static bool ask_pair(solver *with, random_stream *random, int number, question *made) {
    (void)number;
    made->arguments[0] = scattered_points(with, random, 1, 3);
    made->arguments[1] = noisy_points(with, random, made->arguments[0], 0.4);
    made->arguments[2] = point_value(with->memory, unit(random_offset(random, 2, 1)));
    return true;
}

static value linearise(solver *with, const value *arguments, mistake slip) {
    icp_vector normal = arguments[2].points[0];
    double turning = cross(arguments[slip == LEVER_OF_PARTNER].points[0], normal).z;
    double residual = dot(normal, subtract(arguments[0].points[0], arguments[1].points[0]));
    return numbers_value(with->memory,
                         (double[]){normal.x, normal.y, slip == JACOBIAN_SIGN ? -turning : turning,
                                    slip == RESIDUAL_SIGN ? -residual : residual},
                         4);
}

static bool ask_pairs(solver *with, random_stream *random, int number, question *made) {
    ask_about_corridor(with, random, number % 2 ? CLOSED : ENDLESS, made);
    gated_pairs pairs = pairs_within(
        with, made->arguments, moved_points(with, made->arguments[0], made->arguments[2].poses[0]),
        NO_MISTAKE);
    made->arguments[0] = pairs.points;
    made->arguments[1] = pairs.partners;
    made->arguments[2] = picked_points(with, made->arguments[4], pairs.indices);
    return pairs.points.count > 20;
}

static value sum_equations(solver *with, const value *arguments, mistake slip) {
    value sums = new_numbers(with->memory, 12);
    for (size_t i = slip == LAST_PAIR_ONLY ? arguments[0].count - 1 : 0; i < arguments[0].count;
         i++) {
        value pair[] = {{1, .points = arguments[0].points + i},
                        {1, .points = arguments[1].points + i},
                        {1, .points = arguments[2].points + i}};
        value row = use(with, "linearise", pair);
        row.numbers[3] *= slip == GRADIENT_SIGN ? -1 : 1;
        add_term(sums.numbers, row.numbers, 1);
    }
    return sums;
}

// The smallest eigenvalue as a share of the largest.
static double firmness(icp_matrix hessian) {
    double smallest = 0;
    double largest = 0;
    eigenvector(hessian, 3, 0, &smallest);
    eigenvector(hessian, 3, 2, &largest);
    return smallest / largest;
}

// An endless corridor must be well below the limit, and a closed one well above it.
static bool ask_equations(solver *with, random_stream *random, int number, question *made) {
    bool enough = ask_pairs(with, random, number, made);
    value sums = sum_equations(with, made->arguments, NO_MISTAKE);
    made->arguments[0] = (value){9, .numbers = sums.numbers};
    made->arguments[1] = (value){3, .numbers = sums.numbers + 9};
    double share = firmness(*sums.matrix);
    return enough && (number % 2 ? share > 3 * FREE_BELOW : share < FREE_BELOW / 3);
}

static value free_direction(solver *with, const value *arguments, mistake slip) {
    double smallest = 0;
    double largest = 0;
    icp_vector weakest = eigenvector(*arguments[0].matrix, 3, 0, &smallest);
    icp_vector strongest = eigenvector(*arguments[0].matrix, 3, 2, &largest);
    icp_vector found = times(smallest < FREE_BELOW * largest || slip == ALWAYS_FREE,
                             slip == LARGEST_EIGENVALUE ? strongest : weakest);
    return numbers_value(with->memory, (double[]){found.x, found.y, found.z}, 3);
}

static value safe_step(solver *with, const value *arguments, mistake slip) {
    value step = new_numbers(with->memory, 3);
    double largest = 0;
    eigenvector(*arguments[0].matrix, 3, 2, &largest);
    for (int rank = 0; rank < 3; rank++) {
        double eigenvalue = 0;
        icp_vector along = eigenvector(*arguments[0].matrix, 3, rank, &eigenvalue);
        if (eigenvalue > (slip == FREE_DIRECTION_SOLVED ? 0 : FREE_BELOW * largest)) {
            double size = dot(along, arguments[1].points[0]) / eigenvalue;
            step.points[0] = add(step.points[0], times(slip == STEP_SIGN ? size : -size, along));
        }
    }
    return step;
}

static value equations_at(solver *with, const value *arguments, value points, mistake slip) {
    gated_pairs pairs = pairs_within(with, arguments, points, slip);
    return use(
        with, "sum_equations",
        (value[]){pairs.points, pairs.partners, picked_points(with, arguments[4], pairs.indices)});
}

static icp_pose step(solver *with, const value *arguments, value points, mistake slip) {
    value sums = equations_at(with, arguments, points, slip);
    value equations[] = {{9, .numbers = sums.numbers}, {3, .numbers = sums.numbers + 9}};
    value found = slip == UNSAFE_STEP ? safe_step(with, equations, FREE_DIRECTION_SOLVED)
                                      : use(with, "safe_step", equations);
    return pose_of_step(found.numbers, slip);
}

static value plane_icp(solver *with, const value *arguments, mistake slip) {
    return iterate(with, arguments, step, slip);
}

// The endless corridor must be free all the way, which one bad normal can hide. A safe step then
// leaves the pose as far along it as the start was, while a noisy source makes any other step
// slide.
static bool ask_registration(solver *with, random_stream *random, int number, question *made) {
    ask_about_corridor(with, random, number == 1 ? ENDLESS : CLOSED, made);
    if (number != 1) {
        return true;
    }
    made->arguments[0] = noisy_points(with, random, made->arguments[0], 0.02);
    const value *arguments = made->arguments;
    icp_vector centroid = mean_of(arguments[0]);
    made->most_slide = fabs(dot(made->free, subtract(transform(arguments[2].poses[0], centroid),
                                                     transform(made->truth, centroid))));
    value history = plane_icp(with, arguments, NO_MISTAKE);
    bool is_free = true;
    for (size_t i = 0; is_free && i < history.count; i++) {
        value points = moved_points(with, arguments[0], history.poses[i]);
        is_free =
            firmness(*equations_at(with, arguments, points, NO_MISTAKE).matrix) < FREE_BELOW / 3;
    }
    return is_free;
}

static const stage stages[] = {
    {.name = "normal_of",
     .points = 15,
     .arguments = "P",
     .result = 'v',
     .dimension = 2,
     .questions = 4,
     .make = ask_patch,
     .solve = normal_of,
     .mistakes = {LARGEST_EIGENVALUE, NO_CENTRING},
     .judge = judge_either_sign},
    {.name = "linearise",
     .points = 20,
     .arguments = "vvv",
     .result = 'R',
     .dimension = 2,
     .questions = 4,
     .make = ask_pair,
     .solve = linearise,
     .mistakes = {JACOBIAN_SIGN, RESIDUAL_SIGN, LEVER_OF_PARTNER},
     .shown_by = "plane_icp"},
    {.name = "sum_equations",
     .points = 10,
     .arguments = "Ppp",
     .result = 'E',
     .dimension = 2,
     .questions = 2,
     .make = ask_pairs,
     .solve = sum_equations,
     .mistakes = {LAST_PAIR_ONLY, GRADIENT_SIGN},
     .shown_by = "plane_icp"},
    {.name = "free_direction",
     .points = 15,
     .arguments = "M",
     .result = '3',
     .dimension = 2,
     .questions = 4,
     .make = ask_equations,
     .solve = free_direction,
     .mistakes = {LARGEST_EIGENVALUE, ALWAYS_FREE},
     .judge = judge_either_sign},
    {.name = "safe_step",
     .points = 15,
     .arguments = "M3",
     .result = '3',
     .dimension = 2,
     .questions = 4,
     .make = ask_equations,
     .solve = safe_step,
     .mistakes = {STEP_SIGN, FREE_DIRECTION_SOLVED},
     .shown_by = "plane_icp"},
    {.name = "plane_icp",
     .points = 25,
     .arguments = "PPTnu",
     .result = 'H',
     .dimension = 2,
     .questions = 3,
     .make = ask_registration,
     .solve = plane_icp,
     .mistakes = {STEP_SIGN, DEGREES_FOR_RADIANS, WRONG_ORDER, STEP_REPLACES_POSE, START_IGNORED,
                  SOURCE_NOT_MOVED, NO_GATE, ELEMENTWISE_PRODUCT, PLAIN_AGAINST_SQUARED,
                  UNSAFE_STEP},
     .is_loop = true,
     .threshold_argument = 3,
     .judge = judge_against_truth,
     .shown_by = "plane_icp"},
    {0},
};

const lab point_to_plane_lab = {.name = "point_to_plane",
                                .title = "Point-to-plane and degeneracy",
                                .stages = stages,
                                .has_given_code = true};
