// Lab 2: alignment with known pairs.
#include "core/fit.h"
#include "grade/lab.h"

static bool ask_centroid(solver *with, random_stream *random, int number, question *made) {
    made->dimension = with->dimension = 2 + number % 2;
    made->arguments[0] = scattered_points(with, random, 3 + 5 * (size_t)number, 3);
    return true;
}

static value centroid(solver *with, const value *arguments, mistake slip) {
    value points = arguments[0];
    icp_vector sum = {0, 0, 0};
    for (size_t i = slip == FIRST_ITEM_SKIPPED; i + (slip == LAST_ITEM_SKIPPED) < points.count;
         i++) {
        sum = add(sum, points.points[i]);
    }
    return point_value(with->memory,
                       times(slip == SUM_FOR_MEAN ? 1 : 1 / (double)points.count, sum));
}

// Question 2 is flat and seen in a mirror, and question 3 lies on a line.
static bool ask_pairs(solver *with, random_stream *random, int number, question *made) {
    value source = scattered_points(with, random, 5 + 4 * (size_t)number, 2);
    value seen = moved_points(with, source, icp_pose_identity());
    for (size_t i = 0; i < source.count && number >= 2; i++) {
        source.points[i].z *= number == 2 ? 0.02 : 0;
        source.points[i].y *= number == 2;
        seen.points[i] = (icp_vector){source.points[i].x, source.points[i].y, -source.points[i].z};
    }
    made->truth = random_motion(random, with->dimension, number % 2 ? 179 : 80, 3);
    made->arguments[0] = source;
    made->arguments[1] = noisy_points(with, random, moved_points(with, seen, made->truth), 0.01);
    return true;
}

static value fit_2d(solver *with, const value *arguments, mistake slip) {
    icp_pose fit = fit_pairs(arguments[0], arguments[1], NULL, 2, slip);
    if (with->borrowed != NULL) {
        fit.translation = subtract(use(with, "centroid", arguments + 1).points[0],
                                   apply(fit.rotation, use(with, "centroid", arguments).points[0]));
    }
    return pose_value(with->memory, fit);
}

static value correlation(solver *with, const value *arguments, mistake slip) {
    icp_vector from = times(slip != NO_CENTRING, mean_of(arguments[0]));
    icp_vector to = times(slip != NO_CENTRING, mean_of(arguments[1]));
    icp_matrix sum = diagonal(0);
    for (size_t i = 0; i < arguments[0].count; i++) {
        sum = matrix_add(sum, outer(subtract(arguments[1].points[i], to),
                                    subtract(arguments[0].points[i], from)));
    }
    return matrix_value(with->memory, slip == TRANSPOSED ? transpose(sum) : sum);
}

// Dividing by the number of pairs changes no rotation, and many books do it.
static bool judge_correlation(const question *asked, value given, phrase *why) {
    icp_matrix as_sum = matrix_times((double)asked->arguments[0].count, *given.matrix);
    bool right = same_values(asked->expected, given, 'M') ||
                 same_values(asked->expected, (value){9, .matrix = &as_sum}, 'M');
    *why = phrase_of("%s", right ? "" : "Its entries differ from those of W.");
    return right;
}

static bool ask_rotation(solver *with, random_stream *random, int number, question *made) {
    icp_matrix stretch = {
        {random_between(random, 3, 4), 0, 0}, {0, 2, 0}, {0, 0, number % 2 ? -0.5 : 0.5}};
    icp_matrix left = random_motion(random, 3, 170, 0).rotation;
    made->arguments[0] = matrix_value(
        with->memory, multiply(left, multiply(stretch, random_motion(random, 3, 170, 0).rotation)));
    return true;
}

// U' and V' of a matrix of full rank.
static void singular_vectors(icp_matrix matrix, icp_matrix *left, icp_matrix *right) {
    icp_vector rows[3];
    for (int i = 0; i < 3; i++) {
        double eigenvalue = 0;
        rows[i] = eigenvector(multiply(transpose(matrix), matrix), 3, 2 - i, &eigenvalue);
    }
    *right = (icp_matrix){rows[0], rows[1], rows[2]};
    *left = (icp_matrix){unit(apply(matrix, rows[0])), unit(apply(matrix, rows[1])),
                         unit(apply(matrix, rows[2]))};
}

// U D V depends on the signs that an SVD happens to choose, but U' times it is V up to signs.
static bool resembles_rotation(const question *asked, value given, mistake slip) {
    icp_matrix left;
    icp_matrix right;
    singular_vectors(*asked->arguments[0].matrix, &left, &right);
    icp_matrix found = multiply(left, *given.matrix);
    icp_matrix wanted = transpose(right);
    const value both[] = {{9, .matrix = &found}, {9, .matrix = &wanted}};
    bool same = slip == TRANSPOSE_FOR_V;
    for (size_t i = 0; same && i < 9; i++) {
        same = fabs(fabs(both[0].numbers[i]) - fabs(both[1].numbers[i])) < 1e-3;
    }
    return same;
}

static value nearest_rotation(solver *with, const value *arguments, mistake slip) {
    icp_matrix given = *arguments[0].matrix;
    icp_matrix rotation = icp_best_rotation(given, 3, 0);
    if ((slip == MIRROR_IMAGE || slip == WHOLE_MATRIX_NEGATED) && determinant(given) < 0) {
        rotation = matrix_times(slip == MIRROR_IMAGE ? -1 : 1,
                                icp_best_rotation(matrix_times(-1, given), 3, 0));
    }
    if (slip == TRANSPOSE_FOR_V) {
        icp_matrix left;
        icp_matrix right;
        singular_vectors(given, &left, &right);
        rotation = multiply(transpose(left), transpose(right));
    }
    return matrix_value(with->memory, slip == TRANSPOSED ? transpose(rotation) : rotation);
}

static value fit_3d(solver *with, const value *arguments, mistake slip) {
    if (slip != NO_MISTAKE && slip != MIRROR_IMAGE) {
        return pose_value(with->memory, fit_pairs(arguments[0], arguments[1], NULL, 3, slip));
    }
    value sums = use(with, "correlation", arguments);
    icp_matrix rotation =
        *(slip ? nearest_rotation(with, &sums, slip) : use(with, "nearest_rotation", &sums)).matrix;
    return pose_value(with->memory,
                      (icp_pose){rotation, subtract(mean_of(arguments[1]),
                                                    apply(rotation, mean_of(arguments[0])))});
}

static const stage stages[] = {
    {.name = "centroid",
     .points = 10,
     .arguments = "P",
     .result = 'v',
     .dimension = 2,
     .questions = 4,
     .make = ask_centroid,
     .solve = centroid,
     .mistakes = {SUM_FOR_MEAN, FIRST_ITEM_SKIPPED, LAST_ITEM_SKIPPED},
     .shown_by = "fit_2d"},
    {.name = "fit_2d",
     .points = 25,
     .arguments = "Pp",
     .result = 'T',
     .dimension = 2,
     .questions = 4,
     .make = ask_pairs,
     .solve = fit_2d,
     .mistakes = {INVERSE_TRANSFORM, TRANSPOSED, NO_CENTRING, UNROTATED_CENTROID, HALF_THE_ANGLES,
                  DEGREES_FOR_RADIANS},
     .judge = judge_fit,
     .shown_by = "fit_2d"},
    {.name = "correlation",
     .points = 15,
     .arguments = "Pp",
     .result = 'M',
     .dimension = 3,
     .questions = 3,
     .make = ask_pairs,
     .solve = correlation,
     .mistakes = {TRANSPOSED, NO_CENTRING},
     .judge = judge_correlation,
     .shown_by = "fit_3d"},
    {.name = "nearest_rotation",
     .points = 25,
     .arguments = "M",
     .result = 'M',
     .dimension = 3,
     .questions = 4,
     .make = ask_rotation,
     .solve = nearest_rotation,
     .mistakes = {MIRROR_IMAGE, WHOLE_MATRIX_NEGATED, TRANSPOSED, TRANSPOSE_FOR_V},
     .resembles = resembles_rotation,
     .shown_by = "fit_3d"},
    {.name = "fit_3d",
     .points = 25,
     .arguments = "Pp",
     .result = 'T',
     .dimension = 3,
     .questions = 4,
     .make = ask_pairs,
     .solve = fit_3d,
     .mistakes = {INVERSE_TRANSFORM, TRANSPOSED, NO_CENTRING, UNROTATED_CENTROID, MIRROR_IMAGE},
     .judge = judge_fit,
     .shown_by = "fit_3d"},
    {0},
};

const lab known_pairs_lab = {
    .name = "known_pairs", .title = "Alignment with known pairs", .stages = stages};
