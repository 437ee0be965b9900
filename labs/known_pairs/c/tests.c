// Examples small enough to work by hand. Run them with `make test`, and add your own.
#include "testing.h"

static void the_centroid_of_a_triangle(void **state) {
    (void)state;
    vector mean = centroid(CLOUD({0, 0, 0}, {3, 0, 0}, {0, 6, 0}));
    assert_near(mean.x, 1);
    assert_near(mean.y, 2);
}

static void a_quarter_turn_and_a_shift(void **state) {
    (void)state;
    pose fit = fit_2d(CLOUD({1, 0, 0}, {3, 0, 0}), CLOUD({5, 1, 0}, {5, 3, 0}));
    assert_near(angle_2d(fit.rotation), PI / 2);
    assert_near(fit.translation.x, 5);
    assert_near(fit.translation.y, 0);
}

static void a_mirror_is_no_rotation(void **state) {
    (void)state;
    matrix rotation = nearest_rotation(diagonal(3, 2, -1));
    assert_near(determinant(rotation), 1);
    assert_near(rotation.at[0][0], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_centroid_of_a_triangle),
        cmocka_unit_test(a_quarter_turn_and_a_shift),
        cmocka_unit_test(a_mirror_is_no_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
