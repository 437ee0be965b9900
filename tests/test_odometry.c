// The command `odometry`, and rows 6 and 26 to 28 of the faults that other tools have had.
#include "io/folders.h"
#include "io/trajectory.h"
#include "program.h"
#include "run/odometry_job.h"
#include "streams.h"

#include <stdlib.h>
#include <string.h>

#define ODOMETRY(...) document_of(phrase_of("odometry " __VA_ARGS__).text)

static void write_scan(const char *folder, int number, icp_cloud cloud, double *times) {
    failure error;
    assert_true(make_folder(scratch_path(folder).text, &error));
    FILE *stream = fopen(scratch_path(phrase_of("%s/scan%d.ply", folder, number).text).text, "wb");
    write_cloud(stream, ".ply", &(loaded_cloud){.cloud = cloud, .times = times}, NULL);
    assert_int_equal(fclose(stream), 0);
}

// A corner with sides of 4 m around the sensor, sampled anew for each seed.
static icp_cloud room(size_t count, int dimension, uint64_t seed) {
    return moved_cloud(scaled_cloud(corner_cloud(count, dimension, seed), 4),
                       shift_by(-1.5, -1.5, dimension == 3 ? -1 : 0));
}

static icp_trajectory trajectory_in(const char *name) {
    icp_trajectory trajectory;
    failure error;
    assert_true(read_trajectory(scratch_path(name).text, &trajectory, &error));
    release_at_exit(trajectory.poses, free);
    if (trajectory.times != NULL) {
        release_at_exit(trajectory.times, free);
    }
    return trajectory;
}

static void every_preset_follows_a_street_and_an_office(void **state) {
    (void)state;
    const char *rest = PRESET_WORDS;
    for (phrase preset; take_word(&rest, &preset);) {
        const cJSON *street = ODOMETRY("case=street frames=8 preset=%s", preset.text);
        const cJSON *office = ODOMETRY("case=office_2d frames=80 preset=%s", preset.text);
        assert_near(number_at(street, "ape.max"), 0, 0.15);
        assert_near(number_at(office, "ape.max"), 0, 0.25);
        assert_int_equal(length_at(office, "failed_intervals"), 0);
        assert_int_equal(isnan(number_at(street, "history.5.alpha")) != 0,
                         strncmp(preset.text, "genz", 4) != 0);
    }
}

static void the_default_holds_in_a_corridor_where_kiss_sticks(void **state) {
    (void)state;
    assert_near(number_at(ODOMETRY("case=straight_corridor seed=1 frames=40"), "ape.max"), 0, 0.1);
    const cJSON *kiss = ODOMETRY("case=straight_corridor seed=1 frames=40 preset=kiss");
    assert_true(number_at(kiss, "ape.max") > 1);
    assert_string_equal(text_at(kiss, "parameters.configuration"), "corridor");
}

static void a_featureless_corridor_is_reported(void **state) {
    (void)state;
    const char *runs[] = {"corridor", "corridor preset=kiss", "corridor noise=0.04",
                          "corridor_2d wheels=false"};
    for (int i = 0; i < 4; i++) {
        const cJSON *result = ODOMETRY("case=featureless_%s frames=15", runs[i]);
        int sliding = 0;
        for (const cJSON *frame = item_at(result, "history.1"); frame != NULL;
             frame = frame->next) {
            sliding += json_is_word(frame, "tracking", "degenerate");
        }
        assert_in_range(sliding, 12, 14);
        assert_string_equal(text_at(result, "failed_intervals.0.reason"), "degenerate");
        assert_near(fabs(number_at(result, "history.9.free_directions.0.0")), 1, 0.01);
    }
}

// Without sway every scan has the same rings, and the same false surfaces in the corners.
static void a_level_cart_in_a_bare_corridor_is_reported(void **state) {
    (void)state;
    write_scratch_text(
        "level.json",
        with_double_quotes("{'path': {'waypoints': [[0, 0.2, 1], [9, 0.2, 1]], 'speed': 1}, "
                           "'scene': {'dimension': 3, "
                           "'sensor': {'beams': 600, 'range': 60}, 'shapes': [{'shape': 'box', "
                           "'from': [-99, -1.2, 0], 'to': [99, 1.2, 2.7]}]}}")
            .text);
    const cJSON *result = ODOMETRY("case=level.json noise=0.015 frames=25");
    assert_int_equal(length_at(result, "failed_intervals"), 1);
    assert_near(number_at(result, "failed_intervals.0.first"), 1, 2);
    assert_near(number_at(result, "failed_intervals.0.last"), 24, 0);
}

static void dropped_and_cut_off_scans_are_bridged(void **state) {
    (void)state;
    phrase times = {""};
    for (int i = 0; i < 12; i++) {
        int period = i < 8 ? i : i + 12;
        write_scan(
            "gaps", i,
            moved_cloud(room(i == 5 ? 3 : 400, 2, (uint64_t)i), shift_by(-0.2 * period, 0, 0)),
            NULL);
        append(&times, "%g\n", 0.1 * period);
    }
    write_scratch_text("gaps/times.txt", times.text);
    const cJSON *result = ODOMETRY("scans=gaps");
    assert_near(number_at(result, "history.11.T_map_sensor.0.2"), 0.2 * 23, 0.02);
    assert_int_equal(length_at(result, "failed_intervals"), 1);
    assert_near(number_at(result, "failed_intervals.0.first"), 5, 0);
}

static void row_6_a_still_sensor_stays_still_and_orthogonal(void **state) {
    (void)state;
    icp_cloud corner = room(300, 3, 1);
    for (int i = 0; i < 500; i++) {
        icp_cloud noisy = scaled_cloud(corner, 1);
        add_noise(&noisy, SOURCE, (uint64_t)i, 0.005);
        write_scan("still", i, noisy, NULL);
    }
    const char *rest = "default kiss genz";
    for (phrase preset; take_word(&rest, &preset);) {
        const cJSON *last =
            item_at(ODOMETRY("scans=still preset=%s", preset.text), "history.499.T_map_sensor");
        typed_pose read;
        failure error;
        assert_true(read_any_matrix(last, &read, &error));
        assert_same_pose(read.pose, icp_pose_identity(), 0.02);
        assert_near(determinant(read.pose.rotation), 1, 1e-13);
    }
}

// The sensor passes at 0.2 m a scan, and sees the room's points one after another.
static const cJSON *run_with_times(const char *folder, double first, double span) {
    enum { COUNT = 3000 };
    for (int scan = 0; scan < 5; scan++) {
        icp_cloud cloud = room(COUNT, 3, (uint64_t)scan);
        double times[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            double phase = atan2(cloud.points[i].y, cloud.points[i].x) / (2 * PI);
            cloud.points[i].y -= 0.2 * (scan + phase);
            times[i] = first + span * (phase + 0.5);
        }
        write_scan(folder, scan, cloud, isnan(span) ? NULL : times);
    }
    return ODOMETRY("scans=%s velocity=[0,2,0]", folder);
}

static void row_26_point_times_have_any_unit_or_none(void **state) {
    (void)state;
    const char *end = "history.4.T_map_sensor.1.3";
    const cJSON *seconds = run_with_times("seconds", 0, 0.1);
    assert_near(number_at(seconds, end), 0.8, 0.01);
    assert_near(number_at(run_with_times("negative", -0.1, 0.1), end), number_at(seconds, end),
                1e-4);
    assert_near(number_at(run_with_times("nanoseconds", 1.7e18, 1e8), end), number_at(seconds, end),
                1e-4);
    const cJSON *equal = run_with_times("equal", 5, 0);
    assert_contains(text_at(equal, "notes.0"), "not deskewed");
    assert_same_json(item_at(equal, "history"),
                     item_at(run_with_times("absent", 0, NAN), "history"));
    assert_true(number_at(seconds, "history.4.rmse") < number_at(equal, "history.4.rmse"));
}

static void row_27_a_moving_start_is_found_or_given(void **state) {
    (void)state;
    const char *start = "case=fast_start seed=2 frames=5";
    assert_true(number_at(ODOMETRY("%s recover=false", start), "ape.max") > 1);
    assert_near(number_at(ODOMETRY("%s", start), "ape.max"), 0, 0.2);
    assert_near(number_at(ODOMETRY("%s recover=false velocity=[15,0,0]", start), "ape.max"), 0,
                0.2);
}

static void row_28_the_echo_has_the_settings_in_force(void **state) {
    (void)state;
    const cJSON *result =
        ODOMETRY("case=straight_corridor frames=4 preset=genz planarity_threshold=0.05 ");
    const cJSON *usual = ODOMETRY("case=straight_corridor frames=4 preset=genz");
    assert_near(number_at(usual, "parameters.planarity_threshold"), 0.2, 0);
    assert_near(number_at(usual, "parameters.points_per_voxel"), 1, 0);
    assert_true(number_at(result, "history.3.alpha") < number_at(usual, "history.3.alpha"));
    char *echo = json_print_line(item_at(result, "parameters"));
    write_scratch_text("again.json", echo);
    cJSON_free(echo);
    assert_same_json(ODOMETRY("--parameters @again.json"), result);
}

static void an_unreadable_scan_is_named_and_keeps_its_place(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        write_scan("holes", i, moved_cloud(room(400, 2, (uint64_t)i), shift_by(-0.05 * i, 0, 0)),
                   NULL);
    }
    write_scratch_text("holes/scan0.ply", "");
    write_scratch_text("holes/scan10.ply", "ply\nformat nonsense");
    const cJSON *result = ODOMETRY("scans=holes trajectory=holes.txt format=kitti map=holes.csv");
    assert_contains(text_at(result, "unreadable.1.reason"), "scan10.ply");
    assert_string_equal(text_at(result, "failed_intervals.1.reason"), "unreadable");
    icp_trajectory written = trajectory_in("holes.txt");
    assert_int_equal(written.count, 12);
    assert_null(written.times);
    assert_same_pose(written.poses[0], icp_pose_identity(), 0);
    assert_same_pose(written.poses[11], shift_by(0.5, 0, 0), 0.01);
    assert_near(number_at(document_of("inspect file=holes.csv"), "min.0"), -1.55, 0.02);
    assert_refused("odometry scans=holes trajectory=holes/scan3.ply", "not overwritten");
    assert_refused("odometry scans=holes trajectory=same.csv map=./same.csv", "two outputs");
    assert_refused("odometry scans=holes map=holes/map2.ply", "belongs with the scans");
    document_of("simulate case=corridor_2d frames=2 folder=made");
    assert_refused("odometry scans=made trajectory=made/poses.txt", "belongs with the scans");
    assert_refused("odometry scans=holes truth=missing.txt", "missing.txt");
    assert_refused("odometry scans=holes min_range=50", "no scan can be used");
}

static void a_scan_from_elsewhere_is_lost(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        write_scan(
            "jump", i,
            moved_cloud(room(400, 2, (uint64_t)i), shift_by(i < 4 ? 0 : 9, i < 4 ? 0 : 9, 0)),
            NULL);
    }
    const cJSON *result = ODOMETRY("scans=jump");
    assert_string_equal(text_at(result, "failed_intervals.0.reason"), "lost");
    assert_near(number_at(result, "failed_intervals.0.first"), 4, 0);
}

static void results_do_not_depend_on_threads_or_instructions(void **state) {
    (void)state;
    const char *rest = "default genz vgicp";
    for (phrase preset; take_word(&rest, &preset);) {
        const cJSON *first = ODOMETRY("case=forest frames=4 preset=%s threads=1", preset.text);
        for (int i = 0; i < 2; i++) {
            setenv("ICPLAB_INSTRUCTIONS", i ? "avx2" : "baseline", 1);
            assert_same_json(ODOMETRY("case=forest frames=4 preset=%s threads=3", preset.text),
                             first);
        }
        unsetenv("ICPLAB_INSTRUCTIONS");
    }
}

static void an_interrupt_keeps_the_poses_so_far(void **state) {
    (void)state;
    outcome stopped = experiment(
        "odometry case=long_corridor rate=200 trajectory=partial.txt & sleep 1; kill $!; wait $!");
    assert_int_equal(stopped.status, 1);
    icp_trajectory written = trajectory_in("partial.txt");
    assert_in_range(written.count, 1, 10000);
}

// KISS-ICP's own APE on these scans is 1.44 m, and GenZ-ICP's 1.42 m.
static void kitti_is_as_good_as_with_the_originals(void **state) {
    (void)state;
    test_path folder = data_path("kitti_raw_0005");
    const char *rest = "default kiss genz";
    for (phrase preset; take_word(&rest, &preset);) {
        const cJSON *result = ODOMETRY("scans=%s/velodyne truth=%s/poses_lidar.txt preset=%s",
                                       folder.text, folder.text, preset.text);
        assert_near(number_at(result, "ape.rmse"), 1.43, 0.13);
        assert_int_equal(length_at(result, "failed_intervals"), 0);
    }
}

// Kuemmerle et al. (2009) give 0.258 m for scan matching.
static void a_real_log_meets_its_relations(void **state) {
    (void)state;
    test_path folder = data_path("carmen");
    const cJSON *result =
        ODOMETRY("scans=%s/fr079.clf.bz2 truth=%s/fr079.relations", folder.text, folder.text);
    assert_near(number_at(result, "frames"), 4934, 0);
    assert_near(number_at(result, "relations.translation_mean"), 0, 0.258 / 2);
}

static void the_manual_has_the_parameter_table(void **state) {
    (void)state;
    assert_contains(contents("docs/odometry.md"), experiment("odometry --help=markdown").output);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_follows_a_street_and_an_office),
        cmocka_unit_test(the_default_holds_in_a_corridor_where_kiss_sticks),
        cmocka_unit_test(a_featureless_corridor_is_reported),
        cmocka_unit_test(a_level_cart_in_a_bare_corridor_is_reported),
        cmocka_unit_test(dropped_and_cut_off_scans_are_bridged),
        cmocka_unit_test(row_6_a_still_sensor_stays_still_and_orthogonal),
        cmocka_unit_test(row_26_point_times_have_any_unit_or_none),
        cmocka_unit_test(row_27_a_moving_start_is_found_or_given),
        cmocka_unit_test(row_28_the_echo_has_the_settings_in_force),
        cmocka_unit_test(an_unreadable_scan_is_named_and_keeps_its_place),
        cmocka_unit_test(a_scan_from_elsewhere_is_lost),
        cmocka_unit_test(results_do_not_depend_on_threads_or_instructions),
        cmocka_unit_test(an_interrupt_keeps_the_poses_so_far),
        cmocka_unit_test(kitti_is_as_good_as_with_the_originals),
        cmocka_unit_test(a_real_log_meets_its_relations),
        cmocka_unit_test(the_manual_has_the_parameter_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
