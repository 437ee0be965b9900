// Sequence cases, the moving LiDAR, and the command `simulate`.
#include "io/trajectory.h"
#include "program.h"
#include "run/canned_cases.h"
#include "run/simulation.h"
#include "streams.h"

#include <string.h>

#define ROOM "{'shape': 'box', 'from': [-5, -5], 'to': [9, 5]"
#define WALK "'waypoints': [[0, 0], [2, 0]], 'speed': 1"

static test_path write_case(const char *path, const char *shape) {
    phrase json = phrase_of("{'path': {%s}, 'scene': {'dimension': 2, 'sensor': {'beams': 90, "
                            "'range': 20}, 'shapes': [%s}]}}",
                            path, shape);
    return write_scratch_text("own.json", with_double_quotes(json.text).text);
}

static double nearest_of_all(const scene *world, icp_pose pose, icp_vector direction) {
    double nearest = INFINITY;
    for (size_t i = 0; i < world->count; i++) {
        nearest = fmin(nearest, ray_distance(&world->surfaces[i], pose.translation,
                                             apply(pose.rotation, direction)));
    }
    return nearest;
}

static void check_against_every_surface(simulation *run, size_t frame) {
    scanner *sensor = &run->plan.world.sensor;
    sensor->no_returns = true; // which keeps each ray at its place in the scan
    scan_record record = {0};
    simulate_frame(run, frame, &record);
    size_t rings = (size_t)sensor->rings;
    for (size_t i = frame % 7; i<record.points.cloud.count; i += rings> 1 ? 7 : 1) {
        icp_vector direction =
            direction_of(beam_azimuth(sensor, i / rings), ring_elevation(sensor, i % rings));
        icp_pose pose = route_pose(&run->plan.path, record.time + record.points.times[i]);
        double range = nearest_of_all(&run->plan.world, pose, direction);
        icp_vector expected = times(range < sensor->range ? range : 0, direction);
        assert_near(distance_between(record.points.cloud.points[i], expected), 0, 1e-9);
    }
    loaded_cloud_free(&record.points);
}

static void culling_changes_no_ray(void **state) {
    (void)state;
    for (const canned_case *canned = canned_sequences; canned->name != NULL; canned++) {
        cJSON *parameters =
            kept_until_exit(cJSON_Parse("{\"noise\": 0, \"seed\": 5, \"rate\": 2}"));
        json_set_text(parameters, "case", canned->name);
        simulation run;
        assert_true(simulation_open(parameters, &run, &(failure){0}));
        check_against_every_surface(&run, 0);
        check_against_every_surface(&run, run.frames / 4);
        simulation_free(&run);
    }
}

static void the_straight_corridor_has_its_stated_size(void **state) {
    (void)state;
    assert_int_equal(scan_count(scans_of("'case': 'straight_corridor'")), 400);
    const cJSON *file = scans_case(scans_of("'case': 'straight_corridor'"));
    double first_places[2];
    for (uint64_t seed = 0; seed < 2; seed++) {
        sequence_case plan;
        assert_true(read_sequence(file, seed, &plan, &(failure){0}));
        assert_near(route_pose(&plan.path, 39.9).translation.x, 35, 0.02);
        const surface *faces = plan.world.surfaces;
        for (size_t i = 6; i < plan.world.count; i += 6) { // the first face of each pilaster
            assert_near(fabs(faces[i].origin.y), 1.2, 0);
            assert_near(fabs(faces[i].origin.y + faces[i].first.y), 1.2 - 0.165, 0.085);
            assert_near(i > 6 ? faces[i].origin.x - faces[i - 6].origin.x : 10, 10, 4);
        }
        first_places[seed] = faces[6].origin.x;
        sequence_case_free(&plan);
    }
    assert_true(first_places[0] != first_places[1]);
}

// At 2 m/s along x, each point must lie on the room's walls once its own time is allowed for.
static void points_fit_the_truth_at_their_own_times(void **state) {
    (void)state;
    test_path file =
        write_case("'waypoints': [[0, 0], [2, 0]], 'speed': 2, 'speed_up_seconds': 0", ROOM);
    for (int moving = 0; moving < 2; moving++) {
        scan_stream *stream =
            scans_of("'case': '%s', 'distortion': %s", file.text, moving ? "true" : "false");
        assert_int_equal(scan_count(stream), 11);
        for (int frame = 0; frame < 11; frame++) {
            scan_record record = take_scan(stream);
            const double *offsets = record.points.times;
            assert_int_equal(offsets != NULL, moving);
            assert_near(record.truth.translation.x, 0.2 * frame, 1e-12);
            assert_near(offsets ? offsets[0] + offsets[89] : 0, 0, 1e-12);
            for (size_t i = 0; i < 90; i++) {
                icp_vector point = transform(record.truth, record.points.cloud.points[i]);
                point.x += offsets ? 2 * offsets[i] : 0;
                assert_near(fmax(fabs(point.x - 2) / 7, fabs(point.y) / 5), 1, 1e-9);
            }
        }
    }
}

static void the_noise_has_its_stated_size(void **state) {
    (void)state;
    icp_cloud exact = take_scan(scans_of("'case': 'straight_corridor', 'noise': 0")).points.cloud;
    icp_cloud noisy = take_scan(scans_of("'case': 'straight_corridor'")).points.cloud;
    assert_int_equal(noisy.count, exact.count);
    double squares = 0;
    for (size_t i = 0; i < exact.count; i++) {
        squares += pow(distance_between(exact.points[i], noisy.points[i]), 2);
    }
    assert_near(sqrt(squares / (double)exact.count), 0.015, 0.0003);
}

static void corners_are_smooth_and_wheels_drift(void **state) {
    (void)state;
    scan_stream *stream = scans_of("'case': 'office_2d'");
    scan_record before = take_scan(stream);
    for (scan_record record; next_scan(stream, &record); before = record) {
        loaded_cloud_free(&record.points);
        icp_pose step = icp_pose_compose(icp_pose_inverse(before.truth), record.truth);
        icp_pose rolled = icp_pose_compose(icp_pose_inverse(before.wheels), record.wheels);
        assert_near(length(step.translation), 0.04, 0.04 + 1e-9);
        assert_near(icp_rotation_difference(before.truth.rotation, record.truth.rotation), 0, 0.14);
        assert_near(distance_between(step.translation, rolled.translation), 0, 0.01);
    }
    assert_near(length(before.truth.translation), 0, 0.08);
    assert_true(length(before.wheels.translation) > 0.2);
}

static void check_folder(const char *folder, const char *name, bool exact) {
    scan_stream *made = scans_of("'case': '%s', 'seed': 2, 'rate': 1", name);
    scan_stream *read = scans_of("'scans': '%s'", scratch_path(folder).text);
    assert_int_equal(scan_count(read), 2);
    assert_int_equal(cJSON_GetArraySize(scans_notes(read)), 0);
    take_scan(made);
    take_scan(read);
    scan_record expected = take_scan(made);
    scan_record actual = take_scan(read);
    size_t count = expected.points.cloud.count;
    assert_int_equal(actual.points.cloud.count, count);
    assert_int_equal(actual.points.cloud.dimension, expected.points.cloud.dimension);
    assert_near(actual.time, 1, 0);
    assert_int_equal(actual.has_wheels, expected.has_wheels);
    assert_near(actual.wheels.translation.x, expected.wheels.translation.x, 0);
    for (size_t i = 0; i < count; i++) {
        assert_near(
            distance_between(actual.points.cloud.points[i], expected.points.cloud.points[i]), 0,
            exact ? 0 : 1e-5);
    }
    if (exact) {
        assert_memory_equal(actual.points.times, expected.points.times, count * sizeof(double));
    }
    for (int tum = 0; tum < 2; tum++) {
        icp_trajectory truth;
        phrase path = phrase_of("%s/poses%s.txt", scratch_path(folder).text, tum ? "_tum" : "");
        assert_true(read_trajectory(path.text, &truth, &(failure){0}));
        assert_near(distance_between(truth.poses[1].translation, expected.truth.translation), 0, 0);
        icp_trajectory_free(&truth);
    }
}

static void a_written_folder_gives_the_same_stream(void **state) {
    (void)state;
    const char *formats = "ply pcd csv bin";
    for (phrase format; take_word(&formats, &format);) {
        const char *names = "office_2d fast_start";
        for (phrase name; take_word(&names, &name);) {
            phrase folder = phrase_of("%s/%s", name.text, format.text);
            phrase command =
                phrase_of("simulate case=%s seed=2 rate=1 frames=2 format=%s folder=%s", name.text,
                          format.text, folder.text);
            assert_near(number_at(document_of(command.text), "frames"), 2, 0);
            check_folder(folder.text, name.text, strcmp(format.text, "bin") != 0);
            assert_refused(command.text, "already holds");
        }
    }
    assert_true(make_folder(scratch_path("empty").text, &(failure){0}));
    assert_refused("simulate case=street folder=empty --output empty/times.txt", "--output");
}

static void each_kind_of_case_names_its_command(void **state) {
    (void)state;
    assert_refused("icp case=forest", "experiment odometry case=forest");
    assert_refused("simulate case=good_init folder=never", "experiment icp case=good_init");
    assert_refused("simulate case=forrest folder=never", "forest");
    assert_false(file_exists(scratch_path("never").text));
    assert_int_equal(length_at(document_of("cases"), "sequences"), 10);
    document_of("cases case=street");
    assert_contains(contents("docs/sequences.md"), experiment("simulate --help=markdown").output);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"'speed': 1", ROOM, "path: waypoints is missing"},
        {"'waypoints': [[0, 0]], 'speed': 1", ROOM, "from 2 to"},
        {"'waypoints': [[0, 0], [1, 0, 0]], 'speed': 1", ROOM, "number 2 must have 2"},
        {"'waypoints': [[0, 0], [0, 0]], 'speed': 1", ROOM, "the same as"},
        {"'waypoints': [[0, 0], [1, 0]], 'speed': 1e-9", ROOM, "the limit is"},
        {WALK ", 'sway': {'roll_deg': 1}", ROOM, "dimension 3"},
        {WALK ", 'wheels': {'slip': 1}", ROOM, "wheels: "},
        {WALK, ROOM ", 'only': 'source'", "pair of clouds"},
        {WALK, ROOM ", 'repeat': {'every': 1}", "along and every"},
        {WALK, ROOM ", 'repeat': {'along': [9, 0], 'every': [2, 1]}", "[least, most]"},
        {WALK, ROOM ", 'repeat': {'along': [9, 0], 'every': 1e-9}", "over the limit"},
        {WALK, "{'shape': 'scatter', 'from': [0, 0], 'to': [1, 1], 'points': 5", "cannot hit"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        test_path file = write_case(rows[i][0], rows[i][1]);
        assert_contains(refusal_of_scans("'case': '%s'", file.text).message, rows[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_changes_no_ray),
        cmocka_unit_test(the_straight_corridor_has_its_stated_size),
        cmocka_unit_test(points_fit_the_truth_at_their_own_times),
        cmocka_unit_test(the_noise_has_its_stated_size),
        cmocka_unit_test(corners_are_smooth_and_wheels_drift),
        cmocka_unit_test(a_written_folder_gives_the_same_stream),
        cmocka_unit_test(each_kind_of_case_names_its_command),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
