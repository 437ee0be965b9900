// The verdict, the covariance, the remedies for degeneracy and the global search.
#include "results.h"

#include <string.h>

static void a_corridor_is_degenerate_whatever_the_method(void **state) {
    (void)state;
    for (int trial = 0; trial < 2 * METHODS; trial++) {
        const cJSON *result = icp("case=corridor_wall%s method=%s noise=%g", trial % 2 ? "_3d" : "",
                                  method_names[trial / 2], trial % 3 * 0.01);
        assert_verdict(result, "degenerate");
        assert_int_equal(length_at(result, "free_directions"), 1);
        assert_near(fabs(number_at(result, "free_directions.0.0")), 1, 1e-3);
        assert_true(isnan(number_at(result, "covariance.0.0")) &&
                    isnan(number_at(result, "covariance.1.0")));
        assert_near(number_at(result, "covariance.1.1"), 0, 1e-4);
    }
    assert_near(number_at(icp("case=corridor_wall method=point_to_point"), "condition_number"), 1,
                0);
}

static void the_verdict_does_not_use_the_truth(void **state) {
    (void)state;
    const cJSON *blind = icp("case=good_init truth=null");
    assert_true(isnan(number_at(blind, "translation_error")));
    assert_string_equal(text_at(blind, "explanation"),
                        text_at(icp("case=good_init"), "explanation"));
}

static void a_turn_about_any_centre_is_named(void **state) {
    (void)state;
    icp_cloud ring = empty_cloud(200, 2);
    for (size_t i = 0; i < ring.count; i++) {
        ring.points[i] =
            (icp_vector){3 + cos((double)i * PI / 100), 4 + sin((double)i * PI / 100), 0};
    }
    const cJSON *result = icp_on(ring, ring, "noise=0.003");
    assert_contains(text_at(result, "explanation"), "turns about (3, 4)");
    double yaw = number_at(result, "free_directions.0.2");
    assert_near(fabs(yaw), 1 / sqrt(26), 1e-3);
    assert_near(number_at(result, "free_directions.0.0") / yaw, 4, 0.02);
    assert_near(number_at(result, "free_directions.0.1") / yaw, -3, 0.02);
}

static void remapping_and_xicp_keep_the_guess_in_a_corridor(void **state) {
    (void)state;
    const char *start = "init.translation=[0.3,0] noise=0.02";
    assert_true(fabs(pose_of(icp("case=corridor_wall %s", start)).translation.x - 0.3) > 0.1);
    for (int trial = 0; trial < 4; trial++) {
        const char *remedy = trial % 2 ? "remap" : "xicp";
        const cJSON *held =
            icp("case=corridor_wall%s %s degeneracy=%s", trial / 2 ? "_3d" : "", start, remedy);
        assert_near(pose_of(held).translation.x, 0.3, 0.01);
        assert_near(pose_of(held).translation.y, 0.1, 0.01);
        assert_errors_below(icp("case=corridor_door degeneracy=%s", remedy), 0.1, 0.005);
    }
    assert_true(pose_of(icp("case=corridor_wall %s lock=x", start)).translation.x == 0.3);
}

static void xicp_tells_full_from_partial_from_none(void **state) {
    (void)state;
    const cJSON *corridor = icp("case=corridor_wall degeneracy=xicp");
    assert_string_equal(text_at(corridor, "localizability.0.class"), "full");
    assert_string_equal(text_at(corridor, "localizability.1.class"), "none");
    assert_near(fabs(number_at(corridor, "localizability.1.direction.0")), 1, 1e-3);

    icp_cloud wall =
        moved_cloud(random_cloud(200, 2, 1),
                    (icp_pose){outer((icp_vector){8, 0, 0}, axis_vector(0)), {0, 0, 0}});
    icp_cloud post =
        moved_cloud(random_cloud(12, 2, 2),
                    (icp_pose){outer((icp_vector){0, 0.2, 0}, axis_vector(0)), {4, 0.9, 0}});
    icp_cloud target =
        joined_clouds(joined_clouds(wall, post), moved_cloud(wall, shift_by(0, 2, 0)));
    const cJSON *result = icp_on(moved_cloud(target, shift_by(-0.2, 0, 0)), target,
                                 "method=point_to_plane degeneracy=xicp threshold=0.5");
    assert_string_equal(text_at(result, "localizability.1.class"), "partial");
    assert_same_pose(pose_of(result), shift_by(0.2, 0, 0), 1e-6);
}

static void genz_reports_each_pairs_class(void **state) {
    (void)state;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, item_at(icp("case=corridor_wall method=genz"), "history")) {
        double planar = 0;
        for (const char *letter = text_at(entry, "classes"); *letter != '\0'; letter++) {
            planar += *letter == 'p';
        }
        double alpha = number_at(entry, "alpha");
        assert_near(alpha, planar / number_at(entry, "pairs"), 1e-12);
        assert_true(alpha < 1 &&
                    number_at(entry, "condition_number") <= 1.000001 + pow(alpha / (1 - alpha), 2));
    }
}

static void the_covariance_predicts_the_scatter(void **state) {
    (void)state;
    enum { TRIALS = 100 };
    static const char *const entries[] = {"covariance.0.0", "covariance.1.1", "covariance.2.2"};
    double squares[3] = {0};
    double predicted[3] = {0};
    for (int seed = 0; seed < TRIALS; seed++) {
        const cJSON *result =
            icp("case=good_init method=point_to_plane noise=0.005 seed=%d rivals=false", seed);
        icp_pose pose = pose_of(result);
        icp_vector error = {pose.translation.x - 0.4, pose.translation.y + 0.3,
                            number_at(result, "rotation_error_deg") * DEGREE};
        for (int i = 0; i < 3; i++) {
            squares[i] += pow(component(error, i), 2);
            predicted[i] += number_at(result, entries[i]);
        }
    }
    for (int i = 0; i < 3; i++) {
        assert_near(sqrt(predicted[i] / squares[i]), 1, 0.25);
    }
}

static void the_global_search_finds_any_rotation(void **state) {
    (void)state;
    random_stream stream = {1};
    for (uint64_t trial = 0; trial < 12; trial++) {
        int dimension = 2 + (int)(trial % 2);
        icp_pose truth = random_pose(&stream, dimension, random_between(&stream, 1, PI), 10);
        bool landmarks = trial >= 8; // scattered points, with no surfaces
        icp_cloud target =
            landmarks ? random_cloud(80, dimension, trial) : corner_cloud(1200, dimension, trial);
        icp_cloud source = landmarks ? target : corner_cloud(900, dimension, trial + 100);
        const cJSON *result = icp_on(moved_cloud(source, icp_pose_inverse(truth)), target,
                                     "init=global truth=%s", pose_text(truth).text);
        assert_near(number_at(result, "rotation_error_deg"), 0, 0.3);
        assert_near(number_at(result, "centroid_error"), 0, 0.005);
        assert_verdict(result, "trusted");
    }
}

static void unrelated_clouds_are_never_trusted(void **state) {
    (void)state;
    for (uint64_t trial = 0; trial < 12; trial++) {
        int dimension = 2 + (int)(trial % 2);
        size_t count = trial < 6 ? 40 : 3000;
        icp_cloud target = trial % 3 ? random_cloud(count, dimension, trial)
                                     : corner_cloud(count, dimension, trial);
        const cJSON *result =
            icp_on(random_cloud(count, dimension, trial + 100), target, "rivals=true");
        assert_string_not_equal(text_at(result, "verdict"), "trusted");
    }
}

static void trusted_means_right_from_any_start(void **state) {
    (void)state;
    int right = 0;
    int wrong = 0;
    for (int angle = -180; angle < 180; angle += 6) {
        const cJSON *result = icp("case=moving_object method=auto kernel=auto threshold=auto "
                                  "noise=0.02 seed=%d init.rotation_deg=%d",
                                  angle + 180, angle);
        bool is_right = number_at(result, "rotation_error_deg") < 0.5 &&
                        number_at(result, "translation_error") < 0.05;
        assert_verdict(result, is_right ? "trusted" : "misaligned");
        right += is_right;
        wrong += !is_right;
    }
    assert_true(right >= 5 && wrong >= 5);
}

// Points scattered along a closed outline, about `spacing` apart.
static icp_cloud outline(const icp_vector *corners, int count, double spacing, uint64_t seed) {
    icp_cloud whole = empty_cloud(0, 2);
    for (int side = 0; side < count; side++) {
        icp_vector edge = subtract(corners[(side + 1) % count], corners[side]);
        icp_cloud shares =
            random_cloud((size_t)(length(edge) / spacing), 2, 8 * seed + (size_t)side);
        whole = joined_clouds(
            whole, moved_cloud(shares, (icp_pose){outer(edge, axis_vector(0)), corners[side]}));
    }
    return whole;
}

// A room 10 by 6 with two pieces of furniture, between two values of x.
static icp_cloud furnished_room(double from, double to, double spacing, uint64_t seed) {
    static const icp_vector walls[] = {{0, 0, 0}, {10, 0, 0}, {10, 6, 0}, {0, 6, 0}};
    static const icp_vector desk[] = {{3, 1, 0}, {4, 1, 0}, {4, 1.6, 0}, {3, 1.6, 0}};
    static const icp_vector shelf[] = {{6, 2, 0}, {6.8, 2.5, 0}, {6.2, 3, 0}};
    icp_cloud room = joined_clouds(outline(walls, 4, spacing, 3 * seed),
                                   joined_clouds(outline(desk, 4, spacing, 3 * seed + 1),
                                                 outline(shelf, 3, spacing, 3 * seed + 2)));
    size_t kept = 0;
    for (size_t i = 0; i < room.count; i++) {
        room.points[kept] = room.points[i];
        kept += room.points[i].x >= from && room.points[i].x <= to;
    }
    room.count = kept;
    return room;
}

static void the_larger_overlap_does_not_beat_matching_furniture(void **state) {
    (void)state;
    icp_pose to_map = shift_by(100, 100, 0);
    phrase clouds = cloud_arguments(moved_cloud(furnished_room(0, 8, 0.04, 1), to_map),
                                    moved_cloud(furnished_room(2, 10, 0.04, 2), to_map));
    for (int global = 0; global < 2; global++) {
        const cJSON *result =
            icp("%s noise=0.01 truth.rotation_deg=0 %s", clouds.text, global ? "init=global" : "");
        assert_near(number_at(result, "centroid_error"), 0, 0.02);
        assert_verdict(result, "trusted");
    }
    icp_pose back_to_front =
        icp_pose_about((icp_vector){105, 103, 0}, icp_rotation_from_angles((icp_vector){0, 0, PI}),
                       (icp_vector){0, 0, 0});
    assert_verdict(icp("%s noise=0.01 init=%s", clouds.text, pose_text(back_to_front).text),
                   "misaligned");
}

static void sparse_clouds_are_trusted_only_if_they_fit_exactly(void **state) {
    (void)state;
    assert_string_not_equal(text_at(icp("case=partial_overlap voxel=0.5"), "verdict"), "trusted");
    for (uint64_t seed = 0; seed < 10; seed++) {
        icp_cloud target = furnished_room(0, 10, 1.3, seed);
        const cJSON *result =
            icp_on(furnished_room(0, 10, 1.3, seed + 100), target, "truth.rotation_deg=0");
        if (number_at(result, "rotation_error_deg") > 3) {
            assert_string_not_equal(text_at(result, "verdict"), "trusted");
        }
    }
    icp_cloud few = random_cloud(15, 2, 1);
    assert_verdict(icp_on(moved_cloud(few, shift_by(0.02, 0, 0)), few, "rivals=true"), "trusted");
}

static void a_lattice_is_not_trusted_a_cell_off(void **state) {
    (void)state;
    for (size_t side = 30; side <= 90; side += 60) {
        icp_cloud lattice = lattice_cloud(side, 2, 1);
        const cJSON *off =
            icp_on(moved_cloud(lattice, shift_by(-1.2, 0, 0)), lattice, "rivals=true");
        assert_string_not_equal(text_at(off, "verdict"), "trusted");
        const cJSON *exact =
            icp_on(moved_cloud(lattice, shift_by(-0.2, 0, 0)), lattice, "rivals=true");
        assert_string_not_equal(text_at(exact, "verdict"), "misaligned");
    }
}

// What a laser at the origin sees of the walls x = 2 and y = 2, between two headings.
static icp_cloud corner_scan(double from_degrees, double to_degrees) {
    icp_cloud scan = empty_cloud(120, 2);
    for (size_t i = 0; i < scan.count; i++) {
        double angle = (from_degrees + (to_degrees - from_degrees) * (double)i / 119) * DEGREE;
        scan.points[i] =
            times(2 / fmax(cos(angle), sin(angle)), (icp_vector){cos(angle), sin(angle), 0});
    }
    return scan;
}

static void a_bare_corner_could_be_any_corner(void **state) {
    (void)state;
    icp_cloud target = corner_scan(-30, 90);
    assert_verdict(icp_on(corner_scan(0, 120), target, "noise=0.003"), "ambiguous");
    assert_verdict(icp_on(target, target, "noise=0.003"), "trusted");
}

static void a_ring_in_3d_turns_about_its_axis(void **state) {
    (void)state;
    icp_cloud ring = empty_cloud(120, 3);
    for (size_t i = 0; i < ring.count; i++) {
        ring.points[i] = (icp_vector){cos((double)i * PI / 60), sin((double)i * PI / 60), 1};
    }
    assert_contains(text_at(icp_on(ring, ring, "rivals=true"), "explanation"), "turns about z");
    icp_cloud tilted = moved_cloud(ring, random_pose(&(random_stream){1}, 3, 0.7, 0));
    const cJSON *result = icp_on(tilted, tilted, "noise=0.002");
    assert_verdict(result, "degenerate");
    assert_int_equal(length_at(result, "free_directions"), 1);
}

static void scan_lines_across_a_corridor_do_not_hold_it(void **state) {
    (void)state;
    icp_cloud scan = empty_cloud((size_t)16 * 180, 3);
    scan.count = 0;
    for (int ring = 0; ring < 16; ring++) {
        for (int beam = 0; beam < 180; beam++) {
            icp_vector ray = {cos(2 * beam * DEGREE), sin(2 * beam * DEGREE),
                              tan((2 * ring - 15) * DEGREE)};
            double range = 1 / fmax(fabs(ray.y), fmax(ray.z / 1.8, ray.z / -0.8));
            scan.points[scan.count] = times(range, ray);
            scan.count += range < 20;
        }
    }
    const cJSON *result = icp_on(scan, scan, "noise=0.003");
    assert_verdict(result, "degenerate");
    assert_contains(text_at(result, "explanation"), "slides along x");
}

static void explanations_name_only_causes_that_are_there(void **state) {
    (void)state;
    assert_contains(text_at(icp("case=finite_wall"), "explanation"), "larger max_iterations");
    assert_contains(text_at(icp("case=bad_init drop_piles=false"), "explanation"), "init=global");
    assert_contains(text_at(icp("case=corridor_door trim=0.8"), "explanation"), "trim=1");
    assert_near(number_at(icp("case=bad_init threshold=1e-9"), "nearest_distance"), 0, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corridor_is_degenerate_whatever_the_method),
        cmocka_unit_test(the_verdict_does_not_use_the_truth),
        cmocka_unit_test(a_turn_about_any_centre_is_named),
        cmocka_unit_test(remapping_and_xicp_keep_the_guess_in_a_corridor),
        cmocka_unit_test(xicp_tells_full_from_partial_from_none),
        cmocka_unit_test(genz_reports_each_pairs_class),
        cmocka_unit_test(the_covariance_predicts_the_scatter),
        cmocka_unit_test(the_global_search_finds_any_rotation),
        cmocka_unit_test(unrelated_clouds_are_never_trusted),
        cmocka_unit_test(trusted_means_right_from_any_start),
        cmocka_unit_test(the_larger_overlap_does_not_beat_matching_furniture),
        cmocka_unit_test(sparse_clouds_are_trusted_only_if_they_fit_exactly),
        cmocka_unit_test(a_lattice_is_not_trusted_a_cell_off),
        cmocka_unit_test(a_bare_corner_could_be_any_corner),
        cmocka_unit_test(a_ring_in_3d_turns_about_its_axis),
        cmocka_unit_test(scan_lines_across_a_corridor_do_not_hold_it),
        cmocka_unit_test(explanations_name_only_causes_that_are_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
