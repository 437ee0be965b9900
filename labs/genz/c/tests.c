// Examples small enough to work by hand. Run them with `make test`, and add your own.
#include "testing.h"

static void a_line_has_no_variation_and_a_square_the_most(void **state) {
    (void)state;
    assert_near(variation(CLOUD({1, 5, 0}, {2, 5, 0}, {3, 5, 0})), 0);
    assert_near(variation(CLOUD({0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0})), 0.5);
}

static void alpha_is_the_planar_share(void **state) {
    (void)state;
    assert_near(adaptive_alpha(INDICES(1, 1, 0, 1)), 0.75);
}

static void only_a_non_planar_pair_holds_along_a_wall(void **state) {
    (void)state;
    cloud points = CLOUD({0, 1, 0}, {2, 1, 0});
    equations sums = blend(points, points, CLOUD({0, 1, 0}, {0, 1, 0}), INDICES(1, 0), 0.75);
    assert_near(sums.H.at[0][0], 0.25);
    assert_near(sums.H.at[1][1], 1);
}

static void the_condition_number_ignores_the_angle(void **state) {
    (void)state;
    assert_near(condition_number(diagonal(1, 4, 100)), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_has_no_variation_and_a_square_the_most),
        cmocka_unit_test(alpha_is_the_planar_share),
        cmocka_unit_test(only_a_non_planar_pair_holds_along_a_wall),
        cmocka_unit_test(the_condition_number_ignores_the_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
