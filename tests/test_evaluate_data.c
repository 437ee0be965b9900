// Real trajectories, against the values of evo 1.34.3.
#include "program.h"

static const cJSON *evaluated(const char *estimate, const char *truth, const char *settings) {
    return document_of(phrase_of("evaluate estimate=%s truth=%s %s", data_path(estimate).text,
                                 data_path(truth).text, settings)
                           .text);
}

#define XYZ_TRUTH "trajectories/freiburg1_xyz-groundtruth.txt"
#define XYZ_SLAM "trajectories/freiburg1_xyz-rgbdslam.txt", XYZ_TRUTH
#define KITTI_ORB "trajectories/KITTI_00_ORB.txt", "trajectories/KITTI_00_gt.txt"

static void errors_equal_those_of_evo(void **state) {
    (void)state;
    static const char *const KEYS[] = {"matched", "ape.rmse", "ape.mean", "ape.median",
                                       "ape.std", "ape.max",  "rpe.rmse"};
    static const struct {
        const char *estimate, *truth, *settings;
        double values[7];
    } RUNS[] = {
        {XYZ_SLAM,
         "",
         {785, 0.0200794184, 0.0180625184, 0.0165177562, 0.00877088766, 0.0432894339,
          0.00576437085}},
        {XYZ_SLAM,
         "align=origin",
         {785, 0.0193679199, 0.0173488992, 0.0158661007, 0.00860999536, 0.0421766789,
          0.00576437085}},
        {XYZ_SLAM,
         "align=se3",
         {785, 0.0134700888, 0.0120244987, 0.0111831868, 0.00607080921, 0.0347595459,
          0.00576437085}},
        {"trajectories/freiburg1_xyz-ORB_kf_mono.txt",
         XYZ_TRUTH,
         "align=sim3",
         {32, 0.0097545819, 0.00821869859, 0.00790907026, 0.00525403288, 0.0279240017,
          0.0138349178}},
        {KITTI_ORB,
         "align=se3",
         {4541, 1.30344971, 1.15699713, 1.06562477, 0.600282269, 3.58794912, 0.028120377}},
    };
    for (size_t i = 0; i < sizeof RUNS / sizeof *RUNS; i++) {
        const cJSON *result = evaluated(RUNS[i].estimate, RUNS[i].truth, RUNS[i].settings);
        for (int key = 0; key < 7; key++) {
            assert_near(number_at(result, KEYS[key]), RUNS[i].values[key], 1e-8);
        }
    }
}

static void kitti_error_equals_that_of_numpy(void **state) {
    (void)state;
    const cJSON *result = evaluated(KITTI_ORB, "");
    assert_near(number_at(result, "kitti.translation_percent"), 0.6997, 5e-5);
    assert_near(number_at(result, "kitti.segments"), 3283, 0);
    assert_int_equal(length_at(result, "notes"), 0);
}

static void calibration_joins_the_lidar_and_the_camera(void **state) {
    (void)state;
    const cJSON *result =
        evaluated("kitti_00/poses_lidar.txt", "kitti_00/poses.txt",
                  phrase_of("calibration=%s", data_path("kitti_00/calib.txt").text).text);
    assert_near(number_at(result, "ape.max"), 0, 1e-5);
}

static void euroc_has_nanoseconds_and_w_first(void **state) {
    (void)state;
    const cJSON *result =
        evaluated("trajectories/V102.txt", "trajectories/V102_groundtruth.csv", "align=se3");
    assert_string_equal(text_at(result, "truth.format"), "euroc");
    assert_near(number_at(result, "matched"), 798, 0);
    assert_near(number_at(result, "ape_rotation_deg.median"), 0, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_equal_those_of_evo),
        cmocka_unit_test(kitti_error_equals_that_of_numpy),
        cmocka_unit_test(calibration_joins_the_lidar_and_the_camera),
        cmocka_unit_test(euroc_has_nanoseconds_and_w_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
