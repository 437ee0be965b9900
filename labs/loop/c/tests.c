// Examples small enough to work by hand. Run them with `make test`, and add your own.
#include "testing.h"

static void two_points_can_share_a_partner(void **state) {
    (void)state;
    indices partners = match(CLOUD({0, 0, 0}, {1, 0, 0}), CLOUD({5, 0, 0}, {0, 1, 0}));
    assert_int_equal(partners.at[0], 1);
    assert_int_equal(partners.at[1], 1);
}

static void the_gate_takes_a_plain_distance(void **state) {
    (void)state;
    indices kept = gate(CLOUD({0.4, 0, 0}, {0.6, 0, 0}), CLOUD({0, 0, 0}), INDICES(0, 0), 0.5);
    assert_int_equal(kept.at[0], 0);
    assert_int_equal(kept.at[1], -1);
}

static void the_step_comes_second(void **state) {
    (void)state;
    pose both = compose((pose){rotation_2d(PI / 2), {0, 0, 0}}, (pose){rotation_2d(0), {1, 0, 0}});
    assert_near(both.translation.x, 0);
    assert_near(both.translation.y, 1);
}

static void the_loop_finds_a_shift(void **state) {
    (void)state;
    cloud source = CLOUD({0, 0, 0}, {2, 0, 0}, {0, 1, 0});
    poses history = icp(source, moved(source, (pose){rotation_2d(0), {0.2, 0, 0}}), identity(), 1);
    assert_near(history.at[history.count - 1].translation.x, 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_points_can_share_a_partner),
        cmocka_unit_test(the_gate_takes_a_plain_distance),
        cmocka_unit_test(the_step_comes_second),
        cmocka_unit_test(the_loop_finds_a_shift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
