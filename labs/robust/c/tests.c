// Examples small enough to work by hand. Run them with `make test`, and add your own.
#include "testing.h"

static void trimming_keeps_the_nearest(void **state) {
    (void)state;
    numbers weights = trim(NUMBERS(0.3, 9, 0.1, 0.2), 0.75);
    assert_near(weights.at[0], 1);
    assert_near(weights.at[1], 0);
}

static void one_wild_distance_does_not_move_the_scale(void **state) {
    (void)state;
    assert_near(robust_scale(NUMBERS(1, 1000, 2)), 2 * 1.4826);
}

static void the_kernel_gives_a_quarter_at_its_scale(void **state) {
    (void)state;
    numbers weights = kernel(NUMBERS(0, 0.5, 1), 0.5);
    assert_near(weights.at[0], 1);
    assert_near(weights.at[1], 0.25);
    assert_near(weights.at[2], 0.04);
}

static void a_far_point_costs_the_threshold(void **state) {
    (void)state;
    assert_near(cost(CLOUD({0, 0, 0}, {9, 0, 0}), CLOUD({0, 0, 0}), identity(), 2), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trimming_keeps_the_nearest),
        cmocka_unit_test(one_wild_distance_does_not_move_the_scale),
        cmocka_unit_test(the_kernel_gives_a_quarter_at_its_scale),
        cmocka_unit_test(a_far_point_costs_the_threshold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
