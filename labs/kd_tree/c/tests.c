// Examples small enough to work by hand. Run them with `make test`, and add your own.
#include "testing.h"

static void brute_force_looks_at_z_too(void **state) {
    (void)state;
    assert_int_equal(brute_force(CLOUD({0, 0, 5}, {1, 1, 0}), CLOUD({0, 0, 0})).at[0], 1);
}

static void the_root_is_the_median_of_x(void **state) {
    (void)state;
    indices order = build_tree(CLOUD({5, 0, 0}, {1, 9, 0}, {3, 4, 0}));
    assert_int_equal(order.at[0], 1);
    assert_int_equal(order.at[1], 2);
    assert_int_equal(order.at[2], 0);
}

static void the_nearest_point_can_be_on_the_far_side(void **state) {
    (void)state;
    cloud tree = CLOUD({1, 9, 0}, {3, 9, 0}, {3.5, 0, 0});
    assert_int_equal(search_tree(tree, CLOUD({2.5, 0, 0})).nearest.at[0], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brute_force_looks_at_z_too),
        cmocka_unit_test(the_root_is_the_median_of_x),
        cmocka_unit_test(the_nearest_point_can_be_on_the_far_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
