// Trajectory files, against text written by hand.
#include "core/algebra.h"
#include "core/statistics.h"
#include "io/trajectory.h"
#include "program.h"

#include <stdlib.h>

static icp_trajectory trajectory_in(const char *text) {
    icp_trajectory read;
    failure error;
    if (!read_trajectory(write_scratch_text("poses.txt", text).text, &read, &error)) {
        fail_msg("%s", error.message);
    }
    return read;
}

static test_path written(const icp_trajectory *trajectory, trajectory_format format) {
    test_path path = scratch_path("written.txt");
    FILE *stream = fopen(path.text, "wb");
    write_trajectory(stream, trajectory, format);
    fclose(stream);
    return path;
}

static void assert_quarter_turn(icp_pose pose) {
    assert_near(distance_between(transform(pose, (icp_vector){1, 0, 0}), (icp_vector){1, 3, 3}), 0,
                1e-7);
    assert_near(pose.rotation.z.z, 1, 1e-7);
}

#define R "0.70710678"

static void every_spelling_gives_the_same_pose(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "2.5 1 2 3 0 0 " R " " R,
        "\xEF\xBB\xBFMy run\r\n\r\n# remark\r\n2.5\t1 2  3\t0 0 " R " " R "  \r\n",
        "2.5\t1\t2\t3\t0\t0\t" R "\t" R "\n2.5 1 2 3 0 0 " R " " R "\n",
        "2,5;1;2;3;0;0;0,70710678;0,70710678\n",
        "Time,X,Y,Z,QX,QY,QZ,QW\n2.5,1,2,3,0,0," R "," R "\n",
        "# format: t [s] tx ty tz qw qx qy qz\n2.5 1 2 3 " R " 0 0 " R "\n",
        "\tSec\tPos_x (m)\tPos_y\tPos_z\tQ w\tQ_x\tQ_y\tQ_z\n\t2.5\t1\t2\t3\t" R "\t0\t0\t" R "\n",
        "id,qx,qy,qz,qw,x,y,z,stamp\n7,0,0," R "," R ",1,2,3,2.5\n",
        "#timestamp [ns],p_R_x [m],p_R_y [m],p_R_z [m],q_w [],q_x [],q_y [],q_z []\n"
        "2500000000,1,2,3," R ",0,0," R "\n",
        "2500000000,1,2,3," R ",0,0," R ",0,0,0,0,0,0,0,0,0\n",
        "0 -1 0 1 1 0 0 2 0 0 1 3\n",
        "0 -1 0 1 1 0 0 2 0 0 1 3 0 0 0 1\n",
        "0 -1.01 0 1 0.99 0 0 2 0 0 1 3\n",
    };
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        icp_trajectory read = trajectory_in(TEXTS[i]);
        assert_quarter_turn(read.poses[read.count - 1]);
        assert_int_equal(read.times == NULL, i >= 10);
        assert_near(read.times ? read.times[0] : 2.5, 2.5, 0);
        icp_trajectory_free(&read);
    }
}

static void each_mistake_is_named_with_its_line(void **state) {
    (void)state;
    static const char *const MISTAKES[][2] = {
        {"# remark\n0 1 2 3 0 0 1\n", "line 2: found 7 fields"},
        {"0 1 2 3 0 0 0 1\n1.5 1 2 3 0 0 1\n",
         "line 2: expected 8 columns as on line 1, but found 7"},
        {"0 1 2 3 0 0 0 0\n", "line 1: the quaternion has length 0"},
        {"0 1 2 3 0 0 0 1\n1 nan 2 3 0 0 0 1\n", "line 2: column 2 is not finite"},
        {"0 1 2 3 0 0 0 1\n1 1e200 2 3 0 0 0 1\n", "line 2: column 2 is beyond"},
        {"1 0 0 0 1 0 0 0 1 5 6 7\n", "line 1: the matrix is no rigid motion"},
        {"1 0 0 0 0 1 0 0 0 0 -1 0\n", "line 1: the matrix mirrors"},
        {"1 0 0 0 0 1 0 0 0 0 1 0 5 6 7 1\n", "transposed"},
        {"", "no rows"},
    };
    for (size_t i = 0; i < sizeof MISTAKES / sizeof *MISTAKES; i++) {
        icp_trajectory read;
        failure error;
        assert_false(
            read_trajectory(write_scratch_text("bad.txt", MISTAKES[i][0]).text, &read, &error));
        assert_true(error.bad_input);
        assert_contains(error.message, "bad.txt");
        assert_contains(error.message, MISTAKES[i][1]);
    }
}

// A round trip would hide a swap of x y z w.
static void written_text_is_as_evo_reads_it(void **state) {
    (void)state;
    icp_pose poses[] = {icp_pose_identity(), {{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}, {1, 2, 3}}};
    icp_trajectory path = {poses, NULL, 2};
    assert_string_equal(contents(written(&path, TUM_FORMAT).text),
                        "0 0 0 0 0 0 0 1\n1 1 2 3 0 0 0.7071067811865475 0.7071067811865476\n");
    assert_string_equal(contents(written(&path, KITTI_FORMAT).text),
                        "1 0 0 0 0 1 0 0 0 0 1 0\n0 -1 0 1 1 0 0 2 0 0 1 3\n");
}

static void poses_survive_a_round_trip(void **state) {
    (void)state;
    enum { COUNT = 200 };
    icp_pose poses[COUNT];
    double stamps[COUNT];
    random_stream stream = {1};
    for (int i = 0; i < COUNT; i++) {
        icp_vector v = {random_gaussian(&stream), random_gaussian(&stream),
                        random_gaussian(&stream)};
        poses[i] = (icp_pose){icp_rotation_from_vector(times(PI * i / (COUNT - 1), unit(v))), v};
        stamps[i] = 1.7e9 + i / 3.0;
    }
    for (trajectory_format format = TUM_FORMAT; format <= KITTI_FORMAT; format++) {
        icp_trajectory read =
            trajectory_in(contents(written(&(icp_trajectory){poses, stamps, COUNT}, format).text));
        assert_int_equal(read.count, COUNT);
        for (int i = 0; i < COUNT; i++) {
            assert_true(same_point(read.poses[i].translation, poses[i].translation));
            assert_near(icp_rotation_difference(read.poses[i].rotation, poses[i].rotation), 0,
                        1e-14);
            assert_true(format == KITTI_FORMAT || read.times[i] == stamps[i]);
        }
        icp_trajectory_free(&read);
    }
}

static void every_kitti_calibration_is_read(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "P0: 7 0 6 0 0 7 1 0 0 0 1 0\r\nTr: 0 -1 0 1 1 0 0 2 0 0 1 3\r\n",
        "TR,0,-1,0,1,1,0,0,2,0,0,1,3",
        "R0_rect: 0 -1 0 1 0 0 0 0 1\nTr_velo_to_cam: 1 0 0 2 0 1 0 -1 0 0 1 3  \n",
        "calib_time: 15-Mar-2012 11:37:16\nR: 0 -1 0 1 0 0 0 0 1\nT: 1 2 3\n",
    };
    icp_pose pose;
    failure error;
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        assert_true(
            read_calibration(write_scratch_text("calib.txt", TEXTS[i]).text, &pose, &error));
        assert_quarter_turn(pose);
    }
    assert_false(read_calibration(write_scratch_text("c", "P0: 1\nTr: 1 0").text, &pose, &error));
    assert_contains(error.message, "line 2: expected 12 numbers, but found 2");
    assert_false(read_calibration(write_scratch_text("c", "P0: 1\n").text, &pose, &error));
    assert_contains(error.message, "no line starts with Tr");
}

static void times_must_fit_the_poses(void **state) {
    (void)state;
    icp_trajectory path = {.count = 2};
    failure error;
    assert_true(
        read_times(write_scratch_text("t", "time\r\n0\r\n\r\n1,5\r\n").text, &path, &error));
    assert_near(path.times[1], 1.5, 0);
    assert_false(read_times(write_scratch_text("t", "0\n1\n2\n").text, &path, &error));
    assert_contains(error.message, "3 times for 2 poses");
    assert_false(read_times(write_scratch_text("t", "0\n1 2\n").text, &path, &error));
    assert_contains(error.message, "line 2");
    free(path.times);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_pose),
        cmocka_unit_test(each_mistake_is_named_with_its_line),
        cmocka_unit_test(written_text_is_as_evo_reads_it),
        cmocka_unit_test(poses_survive_a_round_trip),
        cmocka_unit_test(every_kitti_calibration_is_read),
        cmocka_unit_test(times_must_fit_the_poses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
