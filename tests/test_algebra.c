// Poses, the singular value decomposition, the closed-form rotation and order statistics.
#include "clouds.h"
#include "core/fit.h"
#include "core/square.h"

#include <stdlib.h>

static icp_pose turn_only(icp_matrix rotation) {
    return (icp_pose){rotation, {0, 0, 0}};
}

static void angles_turn_about_x_then_y_then_z(void **state) {
    (void)state;
    icp_matrix rotation =
        icp_rotation_from_angles((icp_vector){10 * DEGREE, 20 * DEGREE, 30 * DEGREE});
    // SciPy: Rotation.from_euler("xyz", [10, 20, 30], degrees=True).
    assert_near(distance_between(rotation.x, (icp_vector){0.81379768, -0.44096961, 0.37852231}), 0,
                1e-8);
    assert_near(distance_between(rotation.z, (icp_vector){-0.34202014, 0.16317591, 0.92541658}), 0,
                1e-8);
}

static void poses_invert_and_convert(void **state) {
    (void)state;
    random_stream stream = {1};
    for (int trial = 0; trial < 500; trial++) {
        double angle = trial % 2 ? random_between(&stream, 0, PI) : pow(10, -trial % 12);
        icp_pose pose = random_pose(&stream, 3, angle, 5);
        assert_near(icp_rotation_difference(pose.rotation, diagonal(1)), angle, 1e-14);
        assert_same_pose(icp_pose_compose(icp_pose_inverse(pose), pose), icp_pose_identity(),
                         1e-13);
        icp_matrix locked = icp_rotation_from_angles((icp_vector){angle, PI / 2, 1}); // gimbal lock
        icp_matrix rotation = trial % 5 ? pose.rotation : locked;
        assert_same_pose(turn_only(icp_rotation_from_angles(icp_rotation_to_angles(rotation))),
                         turn_only(rotation), 1e-13);
    }
}

static square random_square(random_stream *stream, int size, int rank, double scale) {
    square matrix = {.size = size};
    for (int term = 0; term < rank; term++) {
        twist right = {{0}};
        for (int j = 0; j < size; j++) {
            right.at[j] = random_between(stream, -scale, scale);
        }
        for (int i = 0; i < size; i++) {
            matrix.row[i] = twist_add(matrix.row[i], random_between(stream, -1, 1), right);
        }
    }
    return matrix;
}

static void singular_values_rebuild_the_matrix(void **state) {
    (void)state;
    random_stream stream = {2};
    for (int trial = 0; trial < 500; trial++) {
        int size = 1 + trial % 6;
        int rank = (int)random_index(&stream, (size_t)size + 1);
        double scale = pow(10, random_between(&stream, -60, 60));
        square matrix = random_square(&stream, size, rank, scale);
        decomposition svd = icp_singular_values(&matrix);
        for (int i = 0; i < size; i++) {
            twist left_over =
                twist_add(square_apply(&matrix, svd.right[i]), -svd.value[i], svd.left[i]);
            assert_near(sqrt(twist_dot(left_over, left_over)) / scale, 0, 1e-13);
            assert_int_equal(svd.value[i] > 1e-12 * scale, i < rank);
            for (int j = 0; j <= i; j++) {
                assert_true(svd.value[j] >= svd.value[i]);
                assert_near(twist_dot(svd.right[i], svd.right[j]), i == j, 1e-13);
                assert_near(twist_dot(svd.left[i], svd.left[j]) * (i < rank), i == j && i < rank,
                            1e-9);
            }
        }
    }
}

static double alignment(icp_matrix rotation, icp_matrix correlation) {
    return trace_of(multiply(transpose(rotation), correlation));
}

// Half of these matrices have a negative determinant, where a bare SVD gives a mirror image.
static void no_rotation_beats_the_closed_form(void **state) {
    (void)state;
    random_stream stream = {3};
    for (int trial = 0; trial < 200; trial++) {
        int dimension = 2 + trial % 2;
        icp_matrix correlation = diagonal(0);
        for (int pair = 0; pair <= trial % 5; pair++) {
            icp_vector a = random_vector(&stream, dimension);
            correlation = matrix_add(correlation, outer(random_vector(&stream, dimension), a));
        }
        icp_matrix best = icp_best_rotation(correlation, dimension, 1e-12);
        assert_near(determinant(best), 1, 1e-12);
        for (int rival = 0; rival < 100; rival++) {
            icp_matrix turn =
                random_pose(&stream, dimension, rival % 2 ? 1e-3 : rival * 0.03, 0).rotation;
            assert_true(alignment(multiply(turn, best), correlation) <=
                        alignment(best, correlation) + 1e-12);
        }
    }
}

static void an_undetermined_turn_is_not_made(void **state) {
    (void)state;
    icp_matrix noise = {{1e-17, -3e-17, 0}, {2e-17, -1e-17, 0}, {0, 0, 1e-17}};
    for (int dimension = 2; dimension <= 3; dimension++) {
        assert_same_pose(turn_only(icp_best_rotation(noise, dimension, 1e-12)), icp_pose_identity(),
                         0);
    }
    icp_matrix line = matrix_add(outer(axis_vector(1), axis_vector(0)), noise);
    icp_matrix quarter = icp_rotation_from_vector((icp_vector){0, 0, PI / 2});
    assert_same_pose(turn_only(icp_best_rotation(line, 3, 1e-12)), turn_only(quarter), 1e-12);
    icp_matrix reversed =
        icp_best_rotation(outer(axis_vector(0), (icp_vector){-1, 0, 0}), 3, 1e-12);
    assert_near(reversed.x.x, -1, 1e-12);
}

static void selection_equals_counting(void **state) {
    (void)state;
    random_stream stream = {4};
    for (size_t count = 1; count < 200; count++) {
        double values[200];
        for (size_t i = 0; i < count; i++) {
            values[i] = (double)random_index(&stream, count % 3 ? 1000 : 3);
        }
        size_t rank = random_index(&stream, count);
        double selected = icp_select(values, count, rank);
        size_t below = 0;
        size_t not_above = 0;
        for (size_t i = 0; i < count; i++) {
            below += values[i] < selected;
            not_above += values[i] <= selected;
        }
        assert_true(below <= rank && rank < not_above);
    }
}

static void random_numbers_are_the_published_ones(void **state) {
    (void)state;
    random_stream stream = {1234567}; // SplitMix64's reference output
    assert_true(random_bits(&stream) == 6457827717110365317U);
    assert_true(random_bits(&stream) == 3203168211198807973U);
    double squares = 0;
    for (int i = 0; i < 20000; i++) {
        squares += pow(random_gaussian(&stream), 2);
    }
    assert_near(squares / 20000, 1, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_turn_about_x_then_y_then_z),
        cmocka_unit_test(poses_invert_and_convert),
        cmocka_unit_test(singular_values_rebuild_the_matrix),
        cmocka_unit_test(no_rotation_beats_the_closed_form),
        cmocka_unit_test(an_undetermined_turn_is_not_made),
        cmocka_unit_test(selection_equals_counting),
        cmocka_unit_test(random_numbers_are_the_published_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
