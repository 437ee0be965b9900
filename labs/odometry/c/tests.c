// Examples small enough to work by hand. Run them with `make test`, and add your own.
#include "testing.h"

#define POSES(...) ((poses){(pose[]){__VA_ARGS__}, sizeof((pose[]){__VA_ARGS__}) / sizeof(pose)})

static pose at(double x, double y, double degrees) {
    return (pose){rotation_2d(degrees * PI / 180), {x, y, 0}};
}

static void a_motion_is_seen_from_the_earlier_pose(void **state) {
    (void)state;
    pose motion = motion_between(at(3, 0, 90), at(2, 2, 180));
    assert_near(motion.translation.x, 2);
    assert_near(motion.translation.y, 1);
    assert_near(angle_2d(motion.rotation), PI / 2);
}

static void a_turning_robot_keeps_turning(void **state) {
    (void)state;
    pose next = predict(POSES(at(3, 0, 90), at(2, 2, 180)));
    assert_near(next.translation.x, 0);
    assert_near(next.translation.y, 1);
}

static void posts_that_come_closer_mean_driving_forward(void **state) {
    (void)state;
    cloud scans[] = {CLOUD({3, 0, 0}, {2, 1, 0}, {2, -1, 0}),
                     CLOUD({2.8, 0, 0}, {1.8, 1, 0}, {1.8, -1, 0}),
                     CLOUD({2.4, 0, 0}, {1.4, 1, 0}, {1.4, -1, 0})};
    assert_near(odometry((clouds){scans, 3}, 0.25).at[2].translation.x, 0.6);
}

static void one_wrong_turn_shows_in_the_ape_alone(void **state) {
    (void)state;
    poses truth = POSES(at(0, 0, 0), at(1, 0, 0), at(2, 0, 0), at(3, 0, 0));
    poses estimate = POSES(at(0, 0, 0), at(1, 0, 90), at(1, 1, 90), at(1, 2, 90));
    assert_near(ape(estimate, truth).at[3], sqrt(8));
    assert_near(rpe(estimate, truth).at[2], 0);
}

static void the_rmse_is_above_the_mean(void **state) {
    (void)state;
    summary figures = summarise(NUMBERS(1, 7));
    assert_near(figures.rmse, 5);
    assert_near(figures.mean, 4);
    assert_near(figures.deviation, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_motion_is_seen_from_the_earlier_pose),
        cmocka_unit_test(a_turning_robot_keeps_turning),
        cmocka_unit_test(posts_that_come_closer_mean_driving_forward),
        cmocka_unit_test(one_wrong_turn_shows_in_the_ape_alone),
        cmocka_unit_test(the_rmse_is_above_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
