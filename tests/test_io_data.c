// Files written by other programs, against the counts and centroids that Open3D and NumPy find.
#include "support.h"

#include "io/io.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    size_t count;
    icp_vector centroid;
} known_cloud;

static const known_cloud CLOUDS[] = {
    {"pairs/small_gicp/source.ply", 69792, {0.273276, -1.085989, -0.620300}},
    {"pairs/small_gicp/target.ply", 69088, {0.323084, -0.978000, -0.628722}},
    {"pairs/bunny/bun000.ply", 40256, {-0.024021, 0.096585, 0.035632}},
    {"pairs/bunny/bun045.ply", 40097, {0.010446, 0.098404, 0.060565}},
    {"pairs/libpointmatcher/car_cloud400.csv", 24989, {0.527500, 0.332355, 3.904439}},
    {"pairs/libpointmatcher/car_cloud401.csv", 25193, {0.947313, -0.339484, 3.816529}},
    {"pairs/libpointmatcher/cloud.00000.vtk", 24989, {0.846481, -0.406824, 3.816137}},
    {"pairs/libpointmatcher/cloud.00001.vtk", 25193, {0.638013, 0.382191, 3.905879}},
    {"pairs/libpointmatcher/2D_oneBox.csv", 361, {1.240687, 0.022748, 0}},
    {"pairs/libpointmatcher/2D_twoBoxes.csv", 361, {1.134757, 0.030204, 0}},
    {"pairs/3dmatch/source.ply", 15953, {0.138935, -0.364270, 2.231699}},
    {"pairs/3dmatch/target.ply", 18977, {-0.078169, -0.355905, 2.336441}},
    {"formats/ply/zipper_bunny_ascii.ply", 8171, {-0.026691, 0.094444, 0.008620}},
    {"formats/ply/blender_cube_ascii.ply", 24, {0.000000, 0.000000, 0.000000}},
    {"formats/ply/vcg_fuze_le.ply", 502, {0.001396, 0.000434, 0.094040}},
    {"formats/ply/crlf_ascii.ply", 4, {0.000000, 0.000000, 0.000000}},
    {"formats/ply/extra_lists_ascii.ply", 5, {-0.063600, 0.036374, 0.041807}},
    {"formats/ply/crlf_header_le.ply", 6, {0.450000, 0.450000, 0.450000}},
    {"formats/ply/happly_be_double.ply", 50, {1.813722, -0.027733, 0.009562}},
    {"formats/ply/happly_faces_first_le.ply", 50, {1.813722, -0.027733, 0.009562}},
    {"formats/ply/cloudcompare_le.ply", 3, {0.000000, 0.333333, 0.000000}},
    {"formats/ply/pdal_float64_ascii.ply", 4, {1.500000, 1.500000, 0.500000}},
    {"formats/pcd/v05_ascii.pcd", 361, {0.008315, 0.101971, 0.053588}},
    {"formats/pcd/normals_ascii.pcd", 397, {-0.029081, 0.102653, 0.027302}},
    {"formats/pcd/colour_binary.pcd", 1000, {-0.218513, -0.513777, 1.210103}},
    {"formats/pcd/milk_compressed.pcd", 13704, {-0.056210, -0.136754, 0.774229}},
    {"formats/pcd/organised_nan_compressed.pcd", 209280, {0.095232, -0.046898, 1.264727}},
    {"formats/pcd/padded_binary.pcd", 213, {0.009061, 0.151699, 0.000000}},
    {"formats/pcd/count4_ascii.pcd", 8, {0.500000, 0.500000, 0.500000}},
    {"formats/pcd/underscore_ascii.pcd", 213, {0.009061, 0.151699, 0.000000}},
    {"formats/pcd/pdal_double.pcd", 1065, {494494.663512, 4878134.831230, 132.312995}},
    {"formats/las/simple.las", 1065, {637296.735183, 851249.538488, 434.097840}},
    {"formats/las/v1_1.las", 1065, {637296.735183, 851249.538488, 434.097840}},
    {"formats/las/v1_4.las", 1000, {1694379.477654, 1816495.465573, 5597.520533}},
    {"formats/las/extrabytes.las", 1065, {637296.735183, 851249.538488, 434.097840}},
    {"formats/text/agisoft.xyz", 100, {665183.806181, 5648350.381014, 242.467232}},
    {"formats/text/radar.xyz", 316, {3.792943, 2.675063, 0.000000}},
    {"formats/text/count_intensity_rgb.pts", 10, {-5.450702, -12.376388, -62.213425}},
    {"formats/text/bunny_crlf.pts", 30571, {-0.027513, 0.103078, 0.008644}},
    {"formats/text/header_crlf.csv", 10, {289816.322000, 4320979.605000, 170.679000}},
};

static void check_cloud(const known_cloud *known) {
    loaded_cloud loaded;
    failure error;
    if (!read_cloud(data_path(known->name).text, &loaded, &error)) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(loaded.cloud.count, known->count);
    icp_vector sum = {0};
    for (size_t i = 0; i < loaded.cloud.count; i++) {
        sum.x += loaded.cloud.points[i].x;
        sum.y += loaded.cloud.points[i].y;
        sum.z += loaded.cloud.points[i].z;
    }
    loaded_cloud_free(&loaded);
    assert_near(sum.x / (double)known->count, known->centroid.x, 1e-6);
    assert_near(sum.y / (double)known->count, known->centroid.y, 1e-6);
    assert_near(sum.z / (double)known->count, known->centroid.z, 1e-6);
}

static void clouds_from_other_programs(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof CLOUDS / sizeof *CLOUDS; i++) {
        check_cloud(&CLOUDS[i]);
    }
}

// Each row of expected.csv is file,points,cx,cy,cz. Returns the number of scans.
static int check_drive(const char *folder) {
    char name[256];
    snprintf(name, sizeof name, "%s/expected.csv", folder);
    FILE *list = fopen(data_path(name).text, "r");
    assert_non_null(list);
    char line[128];
    assert_non_null(fgets(line, sizeof line, list));
    int scans = 0;
    for (; fgets(line, sizeof line, list) != NULL; scans++) {
        char *at = line + strcspn(line, ",");
        snprintf(name, sizeof name, "%s/velodyne/%.*s", folder, (int)(at - line), line);
        known_cloud known = {.name = name, .count = strtoul(at + 1, &at, 10)};
        known.centroid.x = strtod(at + 1, &at);
        known.centroid.y = strtod(at + 1, &at);
        known.centroid.z = strtod(at + 1, &at);
        check_cloud(&known);
    }
    fclose(list);
    return scans;
}

static void kitti_scans(void **state) {
    (void)state;
    assert_int_equal(check_drive("kitti_00"), 20);
    assert_int_equal(check_drive("kitti_raw_0005"), 154);
}

static void reference_poses(void **state) {
    (void)state;
    const struct {
        const char *name;
        int side;
        double shift_x;
    } poses[] = {
        {"pairs/3dmatch/T_target_source.txt", 4, 0.431465304},
        {"pairs/bunny/T_bun000_bun045.txt", 4, -0.0520211},
        {"pairs/libpointmatcher/T_car400_car401.txt", 4, 0.0446816},
        {"pairs/libpointmatcher/T_cloud0_cloud1.txt", 4, -0.1039974689483643},
        {"pairs/libpointmatcher/T_oneBox_twoBoxes.txt", 3, 0.0859918},
        {"pairs/small_gicp/T_target_source.txt", 4, 0.488882},
    };
    for (size_t i = 0; i < sizeof poses / sizeof *poses; i++) {
        small_matrix matrix;
        failure error;
        assert_true(read_matrix(data_path(poses[i].name).text, &matrix, &error));
        assert_int_equal(matrix.rows, poses[i].side);
        assert_int_equal(matrix.columns, poses[i].side);
        assert_near(matrix.at[0][poses[i].side - 1], poses[i].shift_x, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clouds_from_other_programs),
        cmocka_unit_test(kitti_scans),
        cmocka_unit_test(reference_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
