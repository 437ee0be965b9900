// Each canned case shows its lesson, and its remedy works.
#include "results.h"
#include "run/canned_cases.h"

#include <string.h>

static double rotation_error(const cJSON *result) {
    return number_at(result, "rotation_error_deg");
}

static double translation_error(const cJSON *result) {
    return number_at(result, "translation_error");
}

// NumPy and Open3D 0.16 agree on these. In the third row two points start at the very threshold,
// and rounding admits one of them.
static void the_l_gives_the_reference_values(void **state) {
    (void)state;
    static const struct {
        const char *arguments;
        double rmse, coverage, degrees, distance;
    } rows[] = {{"case=good_init", 0.023372454, 1, 1.258437, 0.054791},
                {"case=bad_init", 0.483796656, 1, 118.458392, 1.171260},
                {"case=bad_init threshold=0.5", 0.288314065, 0.196078, 90, 1.686898},
                {"case=outliers", 1.117193995, 1, 71.411719, 2.656979},
                {"case=outliers threshold=0.5", 0.023372454, 0.772727, 1.258437, 0.054791},
                {"case=symmetric_ring", 0, 1, 90, 0}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const cJSON *result = icp("%s", rows[i].arguments);
        assert_stop(result, "converged");
        assert_near(number_at(result, "rmse"), rows[i].rmse, 1e-9);
        assert_near(number_at(result, "coverage"), rows[i].coverage, 1e-6);
        assert_near(rotation_error(result), rows[i].degrees, 1e-6);
        assert_near(translation_error(result), rows[i].distance, 1e-6);
    }
}

static const char *const twins[] = {"", "_3d"};

static void good_init_fits_well_and_is_still_off(void **state) {
    (void)state;
    for (int twin = 0; twin < 2; twin++) {
        const cJSON *result = icp("case=good_init%s", twins[twin]);
        assert_true(number_at(result, "coverage") == 1 && number_at(result, "rmse") < 0.06);
        assert_true(translation_error(result) > 0.05 && rotation_error(result) < 5);
        assert_verdict(result, "misaligned");
    }
}

static void bad_init_ends_in_a_local_minimum(void **state) {
    (void)state;
    for (int twin = 0; twin < 2; twin++) {
        const cJSON *result = icp("case=bad_init%s", twins[twin]);
        assert_stop(result, "converged");
        assert_true(number_at(result, "rmse") < number_at(result, "history.0.rmse") / 2);
        assert_true(number_at(result, "coverage") == 1 && rotation_error(result) > 45);
        assert_verdict(result, "misaligned");
        assert_contains(text_at(result, "explanation"), "init=global");
    }
}

static void outliers_drag_the_pose_unless_rejected(void **state) {
    (void)state;
    for (int twin = 0; twin < 2; twin++) {
        const cJSON *dragged = icp("case=outliers%s", twins[twin]);
        assert_true(rotation_error(dragged) > 30);
        assert_verdict(dragged, "misaligned");
        assert_contains(text_at(dragged, "explanation"), "smaller threshold");
        const cJSON *gated = icp("case=outliers%s threshold=0.5", twins[twin]);
        assert_same_pose(pose_of(gated), pose_of(icp("case=good_init%s", twins[twin])), 1e-9);
    }
}

static void a_ring_fits_perfectly_at_the_wrong_angle(void **state) {
    (void)state;
    for (int twin = 0; twin < 2; twin++) {
        const cJSON *result = icp("case=symmetric_ring%s", twins[twin]);
        assert_near(number_at(result, "rmse"), 0, 1e-9);
        assert_near(rotation_error(result), 90, 1e-6);
        assert_verdict(result, "degenerate");
        assert_contains(text_at(result, "explanation"),
                        twin ? "turns about z through (0, 0, 0)" : "turns about (0, 0)");
        assert_near(fabs(number_at(result, twin ? "free_directions.1.5" : "free_directions.0.2")),
                    1, 1e-3);
    }
}

static void a_corridor_loses_the_forward_motion(void **state) {
    (void)state;
    for (int twin = 0; twin < 2; twin++) {
        const cJSON *result = icp("case=corridor_wall%s", twins[twin]);
        assert_near(rotation_error(result), 0, 0.1);
        assert_near(pose_of(result).translation.y, 0.1, 0.01);
        assert_near(pose_of(result).translation.x, 0, 0.05);
        assert_near(number_at(result, "rmse"), twin ? 0.07 : 0.055, 0.005);
        assert_verdict(result, "degenerate");
        assert_contains(text_at(result, "explanation"), "slides along x");
    }
}

static void a_door_fixes_the_slide(void **state) {
    (void)state;
    const cJSON *result = icp("case=corridor_door");
    assert_errors_below(result, 0.1, 0.005);
    assert_verdict(result, "trusted");
    assert_true(translation_error(icp("case=corridor_door threshold=0.3")) > 0.4);
}

static void the_ends_of_a_wall_carry_information(void **state) {
    (void)state;
    const cJSON *creeping = icp("case=finite_wall");
    assert_stop(creeping, "max_iterations");
    assert_in_range(translation_error(creeping) * 1000, 5, 30);
    assert_near(translation_error(icp("case=finite_wall method=point_to_plane")), 0.2, 0.01);
}

static void a_square_has_several_exact_fits(void **state) {
    (void)state;
    for (int quarter = 0; quarter < 4; quarter++) {
        const cJSON *result = icp("case=symmetric_square init.rotation_deg=%d", 90 * quarter - 10);
        assert_near(number_at(result, "rmse"), 0, 1e-9);
        assert_near(rotation_error(result), quarter == 3 ? 90 : 90 * quarter, 1e-6);
        assert_verdict(result, "ambiguous");
        assert_int_equal(length_at(result, "free_directions"), 0);
    }
}

static void unshared_parts_pull_the_shared_ones_apart(void **state) {
    (void)state;
    const cJSON *result = icp("case=partial_overlap");
    assert_true(rotation_error(result) > 2 * number_at(result, "history.0.rotation_error_deg"));
    assert_verdict(result, "misaligned");
    assert_true(number_at(icp("case=partial_overlap remedy=true"), "coverage") < 0.85);
}

static void a_moved_object_drags_the_pose_after_it(void **state) {
    (void)state;
    const cJSON *result = icp("case=moving_object");
    assert_true(pose_of(result).translation.x < 0.2 - 0.1);
    assert_verdict(result, "misaligned");
    const char *rest = "huber cauchy geman_mcclure tukey";
    for (phrase kernel; take_word(&rest, &kernel);) {
        assert_errors_below(icp("case=moving_object kernel=%s", kernel.text), 0.1, 0.01);
    }
}

static void a_pile_holds_the_sensor_back(void **state) {
    (void)state;
    const cJSON *result = icp("case=invalid_returns");
    assert_true(translation_error(result) > 0.3);
    assert_verdict(result, "misaligned");
    assert_contains(text_at(result, "explanation"), "drop_piles=true");
    assert_errors_below(icp("case=invalid_returns drop_piles=true"), 0.5, 0.02);
}

static void every_remedy_works_or_says_why_there_is_none(void **state) {
    (void)state;
    int count = 0;
    for (const canned_case *canned = canned_cases; canned->name != NULL; canned++, count++) {
        const cJSON *result = icp("case=%s remedy=true", canned->name);
        assert_true(strlen(text_at(result, "case.lesson")) > 100);
        if (json_get(item_at(result, "case"), "remedy") != NULL) {
            assert_errors_below(result, 0.1, 0.005);
            assert_string_not_equal(text_at(result, "verdict"), "misaligned");
        } else {
            assert_contains(text_at(result, "case.no_remedy"), "No method can");
            assert_contains(text_at(result, "explanation"), "No method can");
        }
    }
    assert_true(count >= 16);
}

static void seed_and_noise_give_fixed_variants(void **state) {
    (void)state;
    const cJSON *variant = icp("case=good_init noise=0.01 seed=7 trace=true");
    assert_same_json(variant, icp("case=good_init noise=0.01 seed=7 trace=true"));
    assert_true(number_at(variant, "rmse") !=
                number_at(icp("case=good_init noise=0.01 seed=8"), "rmse"));
    // Graded work depends on these staying as they are; computed apart from this program.
    assert_near(number_at(variant, "trace.target.0.0"), -0.0009737339525581968, 1e-15);
    assert_near(number_at(variant, "trace.target.0.1"), 0.0055838359982283885, 1e-15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_l_gives_the_reference_values),
        cmocka_unit_test(good_init_fits_well_and_is_still_off),
        cmocka_unit_test(bad_init_ends_in_a_local_minimum),
        cmocka_unit_test(outliers_drag_the_pose_unless_rejected),
        cmocka_unit_test(a_ring_fits_perfectly_at_the_wrong_angle),
        cmocka_unit_test(a_corridor_loses_the_forward_motion),
        cmocka_unit_test(a_door_fixes_the_slide),
        cmocka_unit_test(the_ends_of_a_wall_carry_information),
        cmocka_unit_test(a_square_has_several_exact_fits),
        cmocka_unit_test(unshared_parts_pull_the_shared_ones_apart),
        cmocka_unit_test(a_moved_object_drags_the_pose_after_it),
        cmocka_unit_test(a_pile_holds_the_sensor_back),
        cmocka_unit_test(every_remedy_works_or_says_why_there_is_none),
        cmocka_unit_test(seed_and_noise_give_fixed_variants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
