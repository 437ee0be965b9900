// Real scans, from the folder that ICPLAB_DATA names. Skipped without it.
#include "results.h"

#include <stdlib.h>

typedef struct {
    const char *source, *target, *reference;
    double degrees, distance;
} real_pair;

enum { LIDAR, BUNNY, RGBD = 5 };
static const real_pair pairs[] = {
    {"small_gicp/source.ply", "small_gicp/target.ply", "small_gicp/T_target_source.txt", 0.3, 0.05},
    {"bunny/bun045.ply", "bunny/bun000.ply", "bunny/T_bun000_bun045.txt", 0.3, 0.001},
    {"libpointmatcher/car_cloud401.csv", "libpointmatcher/car_cloud400.csv",
     "libpointmatcher/T_car400_car401.txt", 0.5, 0.066},
    {"libpointmatcher/cloud.00001.vtk", "libpointmatcher/cloud.00000.vtk",
     "libpointmatcher/T_cloud0_cloud1.txt", 0.3, 0.05},
    {"libpointmatcher/2D_twoBoxes.csv", "libpointmatcher/2D_oneBox.csv",
     "libpointmatcher/T_oneBox_twoBoxes.txt", 0.3, 0.05},
    {"3dmatch/source.ply", "3dmatch/target.ply", "3dmatch/T_target_source.txt", 2.6, 0.22},
};

static phrase pair_file(const char *name) {
    phrase path = {""};
    append(&path, "%s/%s", data_path("pairs").text, name);
    return path;
}

static const cJSON *icp_on_pair(const real_pair *pair, const char *settings) {
    return icp("source=%s target=%s truth=%s %s", pair_file(pair->source).text,
               pair_file(pair->target).text, pair_file(pair->reference).text, settings);
}

static icp_cloud cloud_of(const char *name) {
    loaded_cloud loaded;
    failure error;
    assert_true(read_cloud(pair_file(name).text, &loaded, &error));
    release_at_exit(loaded.cloud.points, free);
    free(loaded.normals);
    free(loaded.times);
    return loaded.cloud;
}

static icp_pose reference_of(const real_pair *pair) {
    cJSON *path = cJSON_CreateString(pair_file(pair->reference).text);
    typed_pose typed;
    failure error;
    assert_true(read_pose(path, &typed, &error));
    cJSON_Delete(path);
    return typed.pose;
}

static void gicp_agrees_with_small_gicp(void **state) {
    (void)state;
    icp_vector coarse =
        pose_of(icp_on_pair(&pairs[LIDAR], "method=gicp voxel=0.25 threshold=1")).translation;
    assert_near(distance_between(coarse, (icp_vector){0.4930, 0.1269, -0.0262}), 0, 0.002);
    icp_vector fine =
        pose_of(icp_on_pair(&pairs[LIDAR], "method=gicp voxel=0.1 threshold=1")).translation;
    assert_near(distance_between(fine, (icp_vector){0.4888, 0.1213, -0.0255}), 0, 0.002);
    const char *loose = "method=point_to_point voxel=0.25 threshold=1 translation_tolerance=0.001 "
                        "rotation_tolerance_deg=0.1";
    icp_vector points = pose_of(icp_on_pair(&pairs[LIDAR], loose)).translation;
    assert_near(distance_between(points, (icp_vector){0.4626, 0.1030, -0.0162}), 0, 0.002);
}

static void no_return_points_do_not_hold_the_pose_back(void **state) {
    (void)state;
    const cJSON *result =
        icp_on_pair(&pairs[LIDAR], "method=gicp voxel=0 threshold=1 rivals=false");
    assert_true(number_at(result, "points.source.piled") > 4000);
    assert_errors_below(result, 0.5, 0.05);
}

static void defaults_get_every_pair_right_in_any_unit(void **state) {
    (void)state;
    static const double units[] = {1, 1000, 0.001};
    for (int trial = 0; trial < 3 * RGBD; trial++) {
        const real_pair *pair = &pairs[trial / 3];
        double unit = units[trial % 3];
        icp_pose truth = reference_of(pair);
        truth.translation = times(unit, truth.translation);
        const cJSON *result =
            icp_on(scaled_cloud(cloud_of(pair->source), unit),
                   scaled_cloud(cloud_of(pair->target), unit), "truth=%s", pose_text(truth).text);
        assert_errors_below(result, pair->degrees, pair->distance * unit);
        assert_verdict(result, "trusted");
    }
}

static void defaults_bridge_three_metres_of_street(void **state) {
    (void)state;
    for (int frame = 0; frame < 16; frame += 5) {
        phrase scans = {""};
        test_path folder = data_path("kitti_00/velodyne");
        int step = frame < 5 ? 4 : 3;
        append(&scans, "source=%s/%06d.bin target=%s/%06d.bin", folder.text, frame + step,
               folder.text, frame);
        icp_pose reference = pose_of(icp("%s init.translation=[2.6,0,0] rivals=false", scans.text));
        const cJSON *result = icp("%s truth=%s", scans.text, pose_text(reference).text);
        assert_near(reference.translation.x, 2.6, 0.5);
        assert_errors_below(result, 0.3, 0.05);
        assert_verdict(result, "trusted");
    }
}

static void the_global_search_solves_turned_scans(void **state) {
    (void)state;
    random_stream stream = {1};
    for (int trial = 0; trial < 6; trial++) {
        const real_pair *pair = &pairs[trial % 2 ? RGBD : BUNNY];
        icp_pose turn = random_pose(&stream, 3, random_between(&stream, 0.5, PI), 0);
        const cJSON *result =
            icp_on(moved_cloud(cloud_of(pair->source), turn), cloud_of(pair->target),
                   "init=global truth=%s",
                   pose_text(icp_pose_compose(reference_of(pair), icp_pose_inverse(turn))).text);
        assert_errors_below(result, pair->degrees, pair->distance);
    }
}

static void partial_overlap_spoils_neither_a_good_start_nor_the_verdict(void **state) {
    (void)state;
    phrase start = {""};
    append(&start, "init=%s", pair_file(pairs[RGBD].reference).text);
    assert_errors_below(icp_on_pair(&pairs[RGBD], start.text), pairs[RGBD].degrees,
                        pairs[RGBD].distance);
    const cJSON *stuck = icp_on_pair(&pairs[RGBD], "");
    assert_true(number_at(stuck, "translation_error") > 0.5);
    assert_verdict(stuck, "misaligned");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gicp_agrees_with_small_gicp),
        cmocka_unit_test(no_return_points_do_not_hold_the_pose_back),
        cmocka_unit_test(defaults_get_every_pair_right_in_any_unit),
        cmocka_unit_test(defaults_bridge_three_metres_of_street),
        cmocka_unit_test(the_global_search_solves_turned_scans),
        cmocka_unit_test(partial_overlap_spoils_neither_a_good_start_nor_the_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
