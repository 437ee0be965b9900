// Examples small enough to work by hand. Run them with `make test`, and add your own.
#include "testing.h"

static void the_normal_of_a_wall_along_x(void **state) {
    (void)state;
    assert_near(fabs(normal_of(CLOUD({1, 5, 0}, {2, 5, 0}, {3, 5, 0})).y), 1);
}

static void a_turn_lifts_a_point_on_the_x_axis(void **state) {
    (void)state;
    linear_residual pair = linearise((vector){2, 0.1, 0}, (vector){3, 0, 0}, (vector){0, 1, 0});
    assert_near(pair.residual, 0.1);
    assert_near(pair.jacobian.x, 0);
    assert_near(pair.jacobian.z, 2);
}

static void the_step_leaves_a_free_direction_alone(void **state) {
    (void)state;
    vector step = safe_step(diagonal(1e-9, 4, 2), (vector){1e-3, 2, -1});
    assert_near(step.x, 0);
    assert_near(step.y, -0.5);
    assert_near(step.z, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_normal_of_a_wall_along_x),
        cmocka_unit_test(a_turn_lifts_a_point_on_the_x_axis),
        cmocka_unit_test(the_step_leaves_a_free_direction_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
