// Errors that can be worked out by hand, and the mistakes that people make with clocks and frames.
#include "core/algebra.h"
#include "core/statistics.h"
#include "evaluate/evaluate.h"
#include "io/trajectory.h"
#include "program.h"
#include "run/evaluation.h"

#include <stdlib.h>

enum { POSES = 120 };

typedef struct {
    icp_pose poses[POSES];
    double times[POSES];
    size_t count;
} walk;

static icp_matrix yaw(double angle) {
    return icp_rotation_from_vector((icp_vector){0, 0, angle});
}

// One pose each 0.1 s, from the identity.
static walk walking(double step, double turn) {
    walk path = {.poses = {icp_pose_identity()}, .count = POSES};
    for (int i = 1; i < POSES; i++) {
        path.poses[i] = icp_pose_compose(path.poses[i - 1], (icp_pose){yaw(turn), {step, 0, 0}});
        path.times[i] = i / 10.0;
    }
    return path;
}

static walk moved(walk path, icp_pose world, icp_pose sensor) {
    for (int i = 0; i < POSES; i++) {
        path.poses[i] = icp_pose_compose(world, icp_pose_compose(path.poses[i], sensor));
    }
    return path;
}

static walk retimed(walk path, double factor, double offset) {
    for (int i = 0; i < POSES; i++) {
        path.times[i] = factor * path.times[i] + offset;
    }
    return path;
}

static void save(const char *name, walk path, trajectory_format format) {
    FILE *stream = fopen(scratch_path(name).text, "w");
    write_trajectory(stream, &(icp_trajectory){path.poses, path.times, path.count}, format);
    fclose(stream);
}

static void save_both(walk estimate, walk truth) {
    save("estimate.txt", estimate, TUM_FORMAT);
    save("truth.txt", truth, TUM_FORMAT);
}

#define EVALUATE "evaluate estimate=estimate.txt truth=truth.txt "
#define assert_note(result, part) assert_contains(text_at(result, "notes.0"), part)

static void nearest_times_equal_brute_force(void **state) {
    (void)state;
    random_stream stream = {3};
    double stamps[POSES];
    for (size_t count = 1; count <= POSES; count++) {
        stamps[count - 1] = (double)random_index(&stream, 150); // with repeats and ties
        timeline line;
        assert_true(make_timeline(stamps, count, &line));
        for (int query = 0; query < 100; query++) {
            double time = (double)random_index(&stream, 320) / 2 - 5;
            size_t best = 0;
            for (size_t i = 0; i < count; i++) {
                best = fabs(stamps[i] - time) < fabs(stamps[best] - time) ? i : best;
            }
            assert_int_equal(nearest_stamp(&line, time).row, best);
        }
        free(line.stamps);
    }
}

static void a_long_stride_gives_known_errors(void **state) {
    (void)state;
    save_both(walking(1.25, 0), walking(1, 0));
    const cJSON *result = document_of(EVALUATE "trace=true delta=2");
    assert_near(number_at(result, "ape.median"), 0.25 * 59.5, 1e-12);
    assert_near(number_at(result, "ape.std"), 0.25 * sqrt((POSES * POSES - 1) / 12.0), 1e-12);
    assert_near(number_at(result, "rpe.rmse"), 0.5, 1e-12);
    assert_near(number_at(result, "rpe_steps"), 59, 0);
    assert_near(number_at(result, "kitti.translation_percent"), 0.25 * 101, 1e-12);
    assert_near(number_at(result, "kitti.segments"), 2, 0);
    assert_near(number_at(result, "positions.estimate.4.0"), 5, 0);
    assert_near(number_at(result, "errors.time.4"), 0.4, 0);
    assert_near(number_at(result, "errors.ape.4"), 1, 0);
    assert_near(number_at(result, "errors.rpe.4"), 0.5, 0);
    assert_true(isnan(number_at(result, "errors.rpe.3")));
    assert_near(number_at(document_of(EVALUATE "delta=2 all_pairs=true"), "rpe_steps"), 118, 0);
    assert_near(number_at(document_of(EVALUATE "delta=5 delta_unit=m"), "rpe.mean"), 1, 0);
    result = document_of(EVALUATE "delta=5 delta_unit=m delta_along=truth all_pairs=true");
    assert_near(number_at(result, "rpe.mean"), 1.25, 0);
    assert_near(number_at(result, "rpe_steps"), 115, 0);
    assert_note(document_of(EVALUATE "delta=500"), "no RPE");
    assert_refused(EVALUATE "delta=0.5", "delta_unit=m");
    assert_refused(EVALUATE "--output truth.txt", "not overwritten");
}

static void rotation_errors_are_in_degrees(void **state) {
    (void)state;
    save_both(walking(1, 1.5 * DEGREE), walking(1, DEGREE));
    const cJSON *result = document_of(EVALUATE);
    assert_near(number_at(result, "rpe_rotation_deg.mean"), 0.5, 1e-10);
    assert_near(number_at(result, "ape_rotation_deg.max"), 59.5, 1e-10);
    assert_near(number_at(result, "kitti.rotation_deg_per_m"), 0.5, 0.01);
    assert_int_equal(length_at(result, "notes"), 0); // drift is no difference of frames
}

static void alignments_undo_another_world_frame(void **state) {
    (void)state;
    icp_pose far = {icp_rotation_from_vector((icp_vector){0.3, -1, 2}), {5e5, 4e6, 100}};
    walk truth = moved(walking(1, 0.04), far, icp_pose_identity());
    save_both(walking(1, 0.04), truth);
    assert_note(document_of(EVALUATE), "different world frames");
    assert_near(number_at(document_of(EVALUATE "align=origin"), "ape.max"), 0, 1e-8);
    assert_near(number_at(document_of(EVALUATE "align=se3"), "ape.max"), 0, 1e-8);
    save_both(walking(0.25, 0.04), truth);
    assert_note(document_of(EVALUATE "align=se3"), "align=sim3");
    const cJSON *result = document_of(EVALUATE "align=sim3");
    assert_near(number_at(result, "alignment.scale"), 4, 1e-9);
    assert_near(number_at(result, "rpe.max") + number_at(result, "ape.max"), 0, 1e-8);
}

static void an_undetermined_fit_is_explained(void **state) {
    (void)state;
    icp_pose slanted = {icp_rotation_from_vector((icp_vector){0.3, -1, 2}), {0.1, 7, 3}};
    save_both(walking(1, 0.01), moved(walking(1, 0), slanted, icp_pose_identity()));
    assert_refused(EVALUATE "align=se3", "the truth lies on a straight line");
    assert_refused(EVALUATE "align=sim3", "align=origin");
    save_both(moved(walking(0, 0), slanted, icp_pose_identity()), walking(1, 0.01));
    assert_refused(EVALUATE "align=sim3", "the estimate stands still");
    document_of(EVALUATE "align=origin");
    save_both(walking(1, 1e-4), walking(1, 2e-4));
    assert_note(document_of(EVALUATE "align=se3"), "nearly straight");
    save_both(walking(1, -0.04), walking(1, 0.04));
    const cJSON *result = document_of(EVALUATE "align=se3");
    assert_note(result, "mirror image");
    assert_true(number_at(result, "ape.rmse") > 10);
}

static void clocks_that_differ_get_a_hint(void **state) {
    (void)state;
    walk path = walking(1, 0.04);
    save_both(path, retimed(path, 1, 1.7e9));
    assert_refused(EVALUATE, "from 0 to 11.9 s, and the truth from 1700000000 to 1700000011.9 s");
    assert_refused(EVALUATE, "time_offset=1700000000");
    assert_near(number_at(document_of(EVALUATE "time_offset=1.7e9"), "matched"), POSES, 0);
    assert_near(number_at(document_of(EVALUATE "match=row"), "ape.max"), 0, 0);
    save_both(retimed(path, 1e9, 1.7e18), retimed(path, 1, 1.7e9));
    assert_refused(EVALUATE, "estimate_time_unit=ns");
    assert_near(number_at(document_of(EVALUATE "estimate_time_unit=ns"), "matched"), POSES, 0);
    save_both(path, retimed(path, 1e3, 0));
    assert_note(document_of(EVALUATE), "Only 1 of 120 poses");
    assert_note(document_of(EVALUATE), "truth_time_unit=ms");
    save_both(retimed(path, 1, 0.02), path);
    assert_refused(EVALUATE, "time_tolerance");
    assert_near(number_at(document_of(EVALUATE "time_tolerance=0.03"), "matched"), POSES, 0);
    walk twice = path;
    for (int i = 100; i < POSES; i++) {
        twice.times[i] = path.times[i - 100];
    }
    save_both(twice, path);
    assert_note(document_of(EVALUATE), "backwards at 1 of its poses, furthest at pose 101");
}

static void a_lidar_estimate_needs_the_calibration(void **state) {
    (void)state;
    icp_pose camera = {{{0, -1, 0}, {0, 0, -1}, {1, 0, 0}}, {0.1, -0.2, -0.3}};
    write_scratch_text("calib.txt", "Tr: 0 -1 0 0.1 0 0 -1 -0.2 1 0 0 -0.3\n");
    walk lidar = walking(1, 0.04);
    save("estimate.txt", lidar, TUM_FORMAT);
    save("truth.txt", moved(lidar, camera, icp_pose_inverse(camera)), KITTI_FORMAT);
    assert_note(document_of(EVALUATE), "row by row");
    assert_contains(text_at(document_of(EVALUATE "align=se3"), "notes.1"), "calibration=");
    const cJSON *result = document_of(EVALUATE "calibration=calib.txt");
    assert_near(number_at(result, "ape.max"), 0, 1e-12);
    assert_near(number_at(result, "kitti.translation_percent"), 0, 1e-12);
    assert_string_equal(text_at(result, "frame"), "camera");
    assert_refused(EVALUATE "match=time", "truth_times=FILE");
    lidar.count--;
    save("estimate.txt", lidar, KITTI_FORMAT);
    assert_refused(EVALUATE, "119 poses and the truth 120");
}

// Errors that point away from the centre in opposite pairs leave the fit at the identity.
static void hilti_scores_control_points(void **state) {
    (void)state;
    write_scratch_text("truth.txt", "10 5 0 0 0 0 0 1\n20 -5 0 0 0 0 0 1\n30 0 5 0 0 0 0 1\n"
                                    "40 0 -5 0 0 0 0 1\n50 0 0 5 0 0 0 1\n60 0 0 -5 0 0 0 1\n"
                                    "70 1 1 1 0 0 0 1\n");
    write_scratch_text("estimate.txt", "11 5.005 0 0 0 0 0 1\n21 -5.005 0 0 0 0 0 1\n"
                                       "31 0 5.02 0 0 0 0 1\n41 0 -5.02 0 0 0 0 1\n"
                                       "51 0 0 5.08 0 0 0 1\n61 0 0 -5.08 0 0 0 1\n");
    const cJSON *result = document_of(EVALUATE "trace=true");
    assert_near(number_at(result, "hilti"), 10.0 * 2 * (10 + 6 + 1) / 7, 1e-12);
    assert_near(number_at(result, "hilti_points.matched"), 6, 0);
    assert_note(result, "only the HILTI score");
}

static void relations_are_found_in_a_log_that_steps_back(void **state) {
    (void)state;
    walk path = walking(1, 0);
    path.times[20] = 1.85;
    save("estimate.txt", path, TUM_FORMAT);
    write_scratch_text("truth.txt", "1 1.85 10 0.3 0 0 0 0\n5 3 -20 0 0 0 0 0.1\n");
    const cJSON *result = document_of(EVALUATE);
    double swung = 2 * 20 * sin(0.05); // Cartographer's order; the other would give 0
    assert_near(number_at(result, "relations.translation_mean"), (0.3 + swung) / 2, 1e-12);
    assert_near(number_at(result, "relations.translation_std"), (swung - 0.3) / sqrt(2), 1e-12);
    assert_near(number_at(result, "relations.rotation_deg_mean"), 0.05 / DEGREE, 1e-12);
    assert_int_equal(length_at(result, "notes"), 0);
    write_scratch_text("truth.txt", "3 4.05 10.5 0 0 0 0 0\n5 30 1 0 0 0 0 0\n");
    result = document_of(EVALUATE "trace=true");
    assert_near(number_at(result, "errors.rpe.0"), 0, 1e-12);
    assert_note(result, "Only 1 of 2 relations");
    assert_contains(text_at(result, "notes.1"), "interpolated");
    assert_refused(EVALUATE "truth_holds=poses", "quaternion");
    save("estimate.txt", path, KITTI_FORMAT);
    assert_refused(EVALUATE, "estimate_times=FILE");
}

static void trajectories_in_memory_give_what_files_do(void **state) {
    (void)state;
    walk estimate = walking(1.5, 0);
    walk truth = walking(1, 0);
    save_both(estimate, truth);
    const cJSON *expected = document_of(EVALUATE);
    char *echo = json_print_line(item_at(expected, "parameters"));
    write_scratch_text("echo.json", echo);
    free(echo);
    assert_same_json(document_of("evaluate --parameters @echo.json"), expected);
    cJSON *result = NULL;
    failure error;
    assert_true(evaluate_estimate(&(icp_trajectory){estimate.poses, estimate.times, POSES},
                                  &(icp_trajectory){truth.poses, truth.times, POSES}, NULL, &result,
                                  &error));
    assert_same_json(item_at(kept_until_exit(result), "ape"), item_at(expected, "ape"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearest_times_equal_brute_force),
        cmocka_unit_test(a_long_stride_gives_known_errors),
        cmocka_unit_test(rotation_errors_are_in_degrees),
        cmocka_unit_test(alignments_undo_another_world_frame),
        cmocka_unit_test(an_undetermined_fit_is_explained),
        cmocka_unit_test(clocks_that_differ_get_a_hint),
        cmocka_unit_test(a_lidar_estimate_needs_the_calibration),
        cmocka_unit_test(hilti_scores_control_points),
        cmocka_unit_test(relations_are_found_in_a_log_that_steps_back),
        cmocka_unit_test(trajectories_in_memory_give_what_files_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
