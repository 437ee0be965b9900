// Bad input and misleading results that users of other ICP tools have met.
#include "results.h"

#include <stdlib.h>

static void non_finite_points_are_dropped_and_counted(void **state) {
    (void)state;
    test_path holed =
        write_scratch_text("holed.csv", "0,0,1\nnan,0,0\n1,0,0\n0,inf,0\n0,2,0\n3,3,3\n");
    const cJSON *result = icp("source=%s target=%s", holed.text, holed.text);
    assert_near(number_at(result, "points.source.dropped"), 2, 0);
    assert_near(number_at(result, "pairs"), 4, 0);
    test_path hollow = write_scratch_text("hollow.csv", "nan,nan,nan\nnan,nan,nan\n");
    assert_contains(refusal("source=%s target=%s", holed.text, hollow.text).message, "hollow.csv");
}

static void too_few_points_are_counted_at_each_stage(void **state) {
    (void)state;
    icp_cloud corner = corner_cloud(300, 3, 1);
    assert_contains(refusal("source=[] target=[[0,0],[1,0],[0,1]]").message,
                    "source: the list has 0 points");
    assert_contains(refusal("%s", cloud_arguments(corner, corner_cloud(1, 3, 1)).text).message,
                    "target: 1 points read");
    assert_contains(refusal("%s", cloud_arguments(corner_cloud(2, 3, 1), corner).text).message,
                    "source: 2 points read");
    phrase five = cloud_arguments(corner_cloud(5, 3, 1), corner_cloud(5, 3, 1));
    assert_contains(refusal("%s neighbors=20", five.text).message, "normals need at least 20");
    assert_stop(icp("%s", five.text), "converged");
    assert_contains(refusal("%s voxel=9", cloud_arguments(corner, corner).text).message,
                    "300 finite, 300 outside piles, 1 after downsampling with voxel=9");
}

static void bad_normals_in_a_file_do_no_harm(void **state) {
    (void)state;
    icp_cloud corner = corner_cloud(300, 3, 2);
    corner = joined_clouds(
        corner, moved_cloud(random_cloud(20, 3, 3),
                            (icp_pose){outer(axis_vector(0), axis_vector(0)), {0, 5, 5}}));
    test_path target = scratch_path("normals.csv");
    FILE *file = fopen(target.text, "w");
    fputs("x,y,z,nx,ny,nz\n", file);
    for (size_t i = 0; i < corner.count; i++) {
        icp_vector p = corner.points[i];
        fprintf(file, "%.17g,%.17g,%.17g,%s,0,0\n", p.x, p.y, p.z, i == 7 ? "nan" : "0");
    }
    fclose(file);
    const cJSON *result =
        icp("source=%s target=%s method=point_to_plane init.translation=[0.02,0,0]", target.text,
            target.text);
    assert_same_pose(pose_of(result), icp_pose_identity(), 1e-6);
    assert_near(number_at(result, "weightless_pairs"), 20, 0); // the line has no normals
}

static void a_cloud_aligns_with_itself(void **state) {
    (void)state;
    phrase clouds = cloud_arguments(corner_cloud(150, 3, 4), corner_cloud(150, 3, 4));
    for (int trial = 0; trial < 2 * METHODS; trial++) {
        const char *rest = KERNEL_WORDS;
        for (phrase kernel; take_word(&rest, &kernel);) {
            const cJSON *result = icp("%s method=%s kernel=%s trim=%g rivals=false", clouds.text,
                                      method_names[trial / 2], kernel.text, trial % 2 ? 0.5 : 1);
            assert_stop(result, "converged");
            assert_same_pose(pose_of(result), icp_pose_identity(), 0);
        }
    }
}

static void clouds_apart_have_no_rmse(void **state) {
    (void)state;
    icp_cloud grid = lattice_cloud(6, 3, 0.1);
    for (int method = 0; method < METHODS; method++) {
        const cJSON *result =
            icp_on(moved_cloud(grid, shift_by(0, 0, 1)), grid,
                   "threshold=0.02 method=%s init.translation=[0.1,0,0]", method_names[method]);
        assert_stop(result, "too_few_pairs");
        assert_true(isnan(number_at(result, "rmse")) && isnan(number_at(result, "alpha")));
        assert_true(number_at(result, "iterations") == 0 && number_at(result, "coverage") == 0);
        assert_same_pose(pose_of(result), shift_by(0.1, 0, 0), 0);
        assert_near(number_at(result, "nearest_distance"), 1, 1e-6);
        assert_verdict(result, "misaligned");
    }
    const cJSON *two = icp("source=[[0,0],[1,0],[9,9]] target=[[0,0.1],[1,0.1],[5,5]] threshold=1");
    assert_true(number_at(two, "pairs") == 2 && number_at(two, "iterations") == 0);
}

static void the_iteration_cap_is_not_convergence(void **state) {
    (void)state;
    icp_cloud corner = corner_cloud(300, 3, 5);
    static const int caps[] = {0, 1, 100};
    for (int i = 0; i < 3; i++) {
        const cJSON *result =
            icp_on(corner, corner, "init.rotation_deg=20 max_iterations=%d", caps[i]);
        assert_stop(result, i < 2 ? "max_iterations" : "converged");
        assert_true(i == 2 || number_at(result, "iterations") == caps[i]);
        assert_near(length_at(result, "history"), number_at(result, "iterations") + 1, 0);
    }
}

static void both_coverages_are_given(void **state) {
    (void)state;
    icp_cloud all = lattice_cloud(10, 2, 1);
    icp_cloud some = {all.points, 10, 2};
    const cJSON *result = icp_on(
        some, all, "method=point_to_point threshold=0.5 max_iterations=0 init.translation=[0,0.1]");
    assert_true(number_at(result, "coverage") == 1 && number_at(result, "target_coverage") == 0.1);
    assert_near(number_at(result, "rmse"), 0.1, 1e-12);
    assert_near(number_at(result, "objective"), 0.01, 1e-12);
    const cJSON *swapped = icp_on(all, some, "method=point_to_point threshold=0.5");
    assert_true(number_at(swapped, "coverage") == 0.1 &&
                number_at(swapped, "target_coverage") == 1);
    assert_near(number_at(swapped, "rejected.too_far"), 90, 0);
}

static void the_matrix_includes_the_guess(void **state) {
    (void)state;
    icp_pose truth = {icp_rotation_from_vector((icp_vector){0, 0, 30 * DEGREE}), {1, 2, 0}};
    icp_cloud source = corner_cloud(100, 2, 6);
    const cJSON *result =
        icp_on(source, moved_cloud(source, truth), "init.rotation_deg=30 init.translation=[1,2]");
    assert_near(number_at(result, "T_target_source.1.0"), 0.5, 1e-12);
    assert_near(number_at(result, "T_target_source.1.2"), 2, 1e-12);
    assert_same_pose(pose_of(result), truth, 1e-12);
}

static double slow_rmse(icp_cloud source, icp_cloud target, double threshold) {
    double squares = 0;
    double count = 0;
    for (size_t i = 0; i < source.count; i++) {
        double nearest = INFINITY;
        for (size_t j = 0; j < target.count; j++) {
            nearest = fmin(nearest, distance_between(source.points[i], target.points[j]));
        }
        squares += nearest < threshold ? nearest * nearest : 0;
        count += nearest < threshold;
    }
    return sqrt(squares / count);
}

static void every_rmse_belongs_to_its_pose(void **state) {
    (void)state;
    icp_cloud source = corner_cloud(150, 3, 7);
    icp_cloud target = corner_cloud(200, 3, 8);
    for (int method = 0; method < METHODS; method++) {
        const cJSON *result = icp_on(
            source, target,
            "method=%s threshold=[0.4,0.1] init.rotation_deg=[5,-5,8] init.translation=[0.1,0,0.1]",
            method_names[method]);
        assert_near(number_at(result, "rmse"),
                    slow_rmse(moved_cloud(source, pose_of(result)), target, 0.1), 1e-12);
        const cJSON *entry = NULL;
        cJSON_ArrayForEach(entry, item_at(result, "history")) {
            assert_near(number_at(entry, "rmse"),
                        slow_rmse(moved_cloud(source, pose_of(entry)), target,
                                  number_at(entry, "threshold")),
                        1e-12);
        }
    }
}

static void threads_and_instruction_sets_change_no_byte(void **state) {
    (void)state;
    icp_cloud floor = lattice_cloud(130, 3, 0.0078125); // full of tied neighbours
    icp_cloud target = joined_clouds(floor, corner_cloud(3000, 3, 9));
    phrase clouds =
        cloud_arguments(moved_cloud(target, shift_by(0.01171875, 0.00390625, 0)), target);
    static const char *const sets[] = {"baseline", "avx2", "avx512"};
    static const int threads[] = {1, 2, 8};
    const cJSON *first = NULL;
    for (int i = 0; i < 3; i++) {
        setenv("ICPLAB_INSTRUCTIONS", sets[i], 1);
        const cJSON *result =
            icp("%s voxel=0 neighbors=10 max_iterations=4 threads=%d", clouds.text, threads[i]);
        first = first ? first : result;
        assert_same_json(first, result);
    }
}

static void no_number_of_rays_fails(void **state) {
    (void)state;
    for (int rays = 50; rays <= 1000; rays += rays < 100 ? 2 : 75) {
        phrase file = {""};
        append(&file,
               "{\"parameters\": {\"truth\": {\"translation\": [0.01, 0]}}, \"scene\": "
               "{\"dimension\": 2, \"sensor\": {\"beams\": %d, \"range\": 9, "
               "\"field_of_view_deg\": 150}, \"shapes\": ["
               "{\"shape\": \"segment\", \"from\": [0, -1.5], \"to\": [2, 0.5]}, {\"shape\": "
               "\"segment\", \"from\": [2, 0.5], \"to\": [0.5, 2]}]}}",
               rays);
        const cJSON *result =
            icp("case=%s method=auto kernel=auto", write_scratch_text("rays.json", file.text).text);
        assert_errors_below(result, 0.05, 0.001);
        assert_verdict(result, "trusted");
        assert_near(number_at(result, "pairs") + number_at(result, "rejected.too_far") +
                        number_at(result, "rejected.trimmed"),
                    number_at(result, "points.source.used"), 0);
    }
}

static void piles_never_bias_the_pose(void **state) {
    (void)state;
    for (int trial = 0; trial < 2 * METHODS; trial++) {
        icp_cloud target = moved_cloud(corner_cloud(900, 3, 10), shift_by(-0.5, -0.5, -0.3));
        icp_cloud source = moved_cloud(target, shift_by(-0.1, 0.05, 0));
        icp_cloud pile = pile_cloud(trial % 3 ? 1500 : 10, 3, (icp_vector){0, 0, 0});
        phrase settings = {""};
        append(&settings, "method=%s voxel=%g rivals=false", method_names[trial / 2],
               trial % 2 * 0.05);
        const cJSON *piled =
            icp_on(joined_clouds(pile, source), joined_clouds(target, pile), "%s", settings.text);
        assert_same_pose(pose_of(piled), pose_of(icp_on(source, target, "%s", settings.text)), 0);
        assert_near(number_at(piled, "points.source.piled"), (double)pile.count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(non_finite_points_are_dropped_and_counted),
        cmocka_unit_test(too_few_points_are_counted_at_each_stage),
        cmocka_unit_test(bad_normals_in_a_file_do_no_harm),
        cmocka_unit_test(a_cloud_aligns_with_itself),
        cmocka_unit_test(clouds_apart_have_no_rmse),
        cmocka_unit_test(the_iteration_cap_is_not_convergence),
        cmocka_unit_test(both_coverages_are_given),
        cmocka_unit_test(the_matrix_includes_the_guess),
        cmocka_unit_test(every_rmse_belongs_to_its_pose),
        cmocka_unit_test(threads_and_instruction_sets_change_no_byte),
        cmocka_unit_test(no_number_of_rays_fails),
        cmocka_unit_test(piles_never_bias_the_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
