// Sweeps and basins, against single runs.
#include "program.h"
#include "run/basin.h"

#include <stdlib.h>
#include <string.h>

static void assert_same_outcome(const cJSON *row, const cJSON *alone) {
    const char *keys = "stop iterations rmse coverage rotation_error_deg translation_error verdict";
    assert_same_json(kept_until_exit(json_pick(row, keys)),
                     kept_until_exit(json_pick(alone, keys)));
}

// A job keeps clouds, normals and rivals from run to run, and none of that may show.
static void every_row_equals_a_fresh_run(void **state) {
    (void)state;
    const cJSON *sweep = document_of(
        "sweep vary.case=[corridor_door,symmetric_square,good_init_3d] vary.noise=[0,0.01] "
        "vary.neighbors=[5,12] vary.method=[gicp,point_to_point] vary.threshold=[0.3,2]");
    assert_int_equal(length_at(sweep, "runs"), 48);
    for (const cJSON *row = item_at(sweep, "runs")->child; row != NULL; row = row->next) {
        const cJSON *alone =
            icp("case=%s noise=%g neighbors=%g method=%s threshold=%g", text_at(row, "case"),
                number_at(row, "noise"), number_at(row, "neighbors"), text_at(row, "method"),
                number_at(row, "threshold"));
        assert_same_outcome(row, alone);
    }
}

// Such a sweep keeps its parameters and its diagnoses too.
static void every_start_equals_a_fresh_run(void **state) {
    (void)state;
    const char *settings[] = {"case=bad_init", "case=partial_overlap threshold=auto method=auto",
                              "case=symmetric_square method=point_to_plane"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        const cJSON *sweep =
            document_of(phrase_of("sweep %s threads=1 vary.init.translation.x=[0,0.1,9] "
                                  "vary.init.rotation_deg=[0,3,100,[0,20,0],18,22]",
                                  settings[i])
                            .text);
        for (const cJSON *row = item_at(sweep, "runs")->child; row != NULL; row = row->next) {
            bool leaves_the_plane = cJSON_IsArray(json_get(row, "init.rotation_deg"));
            assert_int_equal(json_get(row, "error") != NULL, leaves_the_plane);
            if (!leaves_the_plane) {
                assert_same_outcome(row, icp("%s init.translation.x=%g init.rotation_deg=%g",
                                             settings[i], json_number(row, "init.translation.x", 0),
                                             json_number(row, "init.rotation_deg", 0)));
            }
        }
    }
}

static void large_clouds_are_swept_like_small_ones(void **state) {
    (void)state;
    const cJSON *sweep = document_of("sweep case=corridor_wall_3d vary.seed=[1,2,3]");
    assert_near(number_at(sweep, "runs.2.rmse"), number_at(icp("case=corridor_wall_3d"), "rmse"),
                0);
}

static void a_range_includes_both_ends_and_the_last_key_runs_fastest(void **state) {
    (void)state;
    const cJSON *sweep =
        document_of("sweep case=good_init 'vary={\"trim\":{\"from\":0.1,\"to\":1,\"steps\":10},"
                    "\"threshold\":{\"from\":0.1,\"to\":10,\"steps\":3,\"scale\":\"log\"}}'");
    assert_int_equal(length_at(sweep, "runs"), 30);
    assert_near(number_at(sweep, "runs.7.trim"), 0.3, 0);
    assert_near(number_at(sweep, "runs.7.threshold"), 1, 0);
    assert_near(number_at(sweep, "runs.29.trim"), 1, 0);
}

static void a_part_of_a_pose_can_be_varied(void **state) {
    (void)state;
    const cJSON *sweep =
        document_of("sweep case=good_init max_iterations=0 vary.init.translation.y=[-0.3,1.7]");
    assert_near(number_at(sweep, "runs.0.translation_error"), 0.05, 1e-12);
    assert_near(number_at(sweep, "runs.1.translation_error"), hypot(0.05, 2), 1e-12);
    assert_near(number_at(sweep, "runs.1.rotation_error_deg"), 2, 1e-12);
    write_scratch_text("start.txt", "1 0 0.4\n0 1 -0.3\n0 0 1\n");
    sweep = document_of(
        "sweep case=good_init max_iterations=0 init=start.txt vary.init.rotation_deg=[20]");
    assert_errors_below(item_at(sweep, "runs.0"), 1e-12, 1e-12);
    assert_near(number_at(icp("case=good_init_3d max_iterations=0 init.rotation_deg.yaw=20"),
                          "parameters.init.rotation_deg.0"),
                3, 0);
}

static void the_bytes_do_not_depend_on_the_threads(void **state) {
    (void)state;
    const char *line =
        "sweep case=bad_init 'vary.init.rotation_deg={\"from\":-180,\"to\":179,\"steps\":90}'";
    outcome one = experiment(phrase_of("%s threads=1", line).text);
    assert_int_equal(one.status, 0);
    assert_string_equal(one.output, experiment(phrase_of("%s threads=3", line).text).output);
    assert_string_equal(one.errors, ""); // progress is for a terminal only
}

static void csv_keeps_text_as_text_and_a_refused_run_as_a_row(void **state) {
    (void)state;
    write_scratch_text("=a,b.csv", "0,0\n1,0\n0,2\n");
    const char *line =
        "sweep target==a,b.csv 'vary.source=[\"=a,b.csv\",\"gone.csv\"]' 'vary.threshold=[[2,1]]'";
    const char *csv = experiment(phrase_of("%s format=csv", line).text).output;
    assert_contains(csv, "source,threshold,stop,iterations,rmse,");
    assert_contains(csv, "\n\"'=a,b.csv\",\"[2,1]\",converged,");
    assert_contains(csv, "\ngone.csv,\"[2,1]\",,,");
    experiment(phrase_of("%s --output rows.CSV", line).text);
    assert_string_equal(contents(scratch_path("rows.CSV").text), csv);
    assert_refused(phrase_of("%s --output =a,b.csv", line).text, "not overwritten");
}

static void bad_sweeps_are_refused_before_they_run(void **state) {
    (void)state;
    assert_refused("sweep case=good_init", "vary is missing");
    assert_refused("sweep case=good_init vary={}", "name a parameter");
    assert_refused("sweep case=good_init vary.treshold=[1]", "did you mean \"threshold\"");
    assert_refused("sweep case=good_init vary.threshold=[1,-1]", "threshold: must be");
    assert_refused("sweep case=good_init vary.threshold=[]", "a list of values");
    assert_refused("sweep case=good_init vary.init.rotation=[1]", "rotation_deg");
    assert_refused("sweep case=good_init vary.trim.from=0.5 vary.trim.to=1", "steps is missing");
    assert_refused("sweep case=good_init 'vary={\"init.rotation_deg\":[1],\"init\":[{}]}'",
                   "list it first");
    assert_refused("sweep case=good_init vary.trim=[1] trace=true", "for one run");
    assert_refused("sweep case=good_init vary.trim=[1] exprot=a.png", "did you mean \"export\"");
    assert_refused("sweep source=gone.csv target=gone.csv vary.trim=[1]", "gone.csv");
    assert_refused("sweep case=good_init 'vary={\"seed\":{\"from\":1,\"to\":9999,\"steps\":9999},"
                   "\"trim\":{\"from\":0.5,\"to\":1,\"steps\":9999}}'",
                   "limit of 250000");
}

static void a_basin_cell_says_where_its_start_ends(void **state) {
    (void)state;
    registration job = {0};
    failure error;
    basin map;
    assert_true(run_registration(
        &(request){NULL, (const char *[]){"case=good_init_3d", "remedy=true", "voxel=0.25"}, 3},
        &job, &error));
    job.settings.max_iterations = 12;
    assert_true(map_basin(&job, ICP_YAW, ICP_X, NULL, NULL, &map, &error));
    random_stream stream = {1};
    int seen[ENDINGS] = {0};
    for (int i = 0; i < 30; i++) {
        size_t column = i == 0 ? map.size / 2 : random_index(&stream, map.size);
        size_t row = i == 0 ? map.size / 2 : random_index(&stream, map.size);
        const cJSON *alone =
            icp("case=good_init_3d remedy=true voxel=0.25 max_iterations=12 rivals=false init=%s",
                pose_text(basin_start(&map, column, row)).text);
        ending end =
            json_is_word(alone, "stop", "too_few_pairs")
                ? ENDS_WITHOUT_PAIRS
                : ending_of(pose_of(alone), job.truth.pose, job.pair.clouds[SOURCE].extent);
        assert_int_equal(map.endings[row * map.size + column], end);
        seen[end]++;
    }
    assert_true(seen[ENDS_RIGHT] + seen[ENDS_NEAR] > 0 && seen[ENDS_WRONG] > 0);
    free(map.endings);
    registration_free(&job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_equals_a_fresh_run),
        cmocka_unit_test(every_start_equals_a_fresh_run),
        cmocka_unit_test(large_clouds_are_swept_like_small_ones),
        cmocka_unit_test(a_range_includes_both_ends_and_the_last_key_runs_fastest),
        cmocka_unit_test(a_part_of_a_pose_can_be_varied),
        cmocka_unit_test(the_bytes_do_not_depend_on_the_threads),
        cmocka_unit_test(csv_keeps_text_as_text_and_a_refused_run_as_a_row),
        cmocka_unit_test(bad_sweeps_are_refused_before_they_run),
        cmocka_unit_test(a_basin_cell_says_where_its_start_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
