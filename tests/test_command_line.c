// The built program, as a user's shell runs it.
#include "program.h"

#include <stdlib.h>
#include <string.h>

static void every_way_to_give_parameters_agrees(void **state) {
    (void)state;
    write_scratch_text("given.json",
                       "\xEF\xBB\xBF{\"case\": \"outliers\",\r\n \"threshold\": 0.5}\r\n");
    const char *expected = experiment("icp case=outliers threshold=0.5").output;
    assert_string_equal(
        experiment("icp --parameters '{\"case\":\"outliers\",\"threshold\":0.5}'").output,
        expected);
    assert_string_equal(experiment("icp --parameters @given.json").output, expected);
    assert_string_equal(experiment("icp --parameters - < given.json").output, expected);
    assert_string_equal(
        experiment("icp threshold=0.5 --parameters '{\"case\":\"outliers\",\"threshold\":3}'")
            .output,
        expected);
    assert_string_equal(experiment("icp case=outliers threshold=0.5 --output out.json").output, "");
    assert_string_equal(contents(scratch_path("out.json").text), expected);
}

static void dots_change_one_part_of_a_pose(void **state) {
    (void)state;
    const cJSON *result = document_of("icp case=good_init init.rotation_deg=60");
    assert_near(number_at(result, "history.0.rotation_error_deg"), 40, 1e-12);
    assert_near(number_at(result, "history.0.T_target_source.0.2"), 0.35, 0);
}

static void the_echo_reproduces_the_result(void **state) {
    (void)state;
    static const char *const runs[] = {
        "icp case=bad_init_3d remedy=true noise=0.01 seed=3",
        "icp case=good_init truth=null lock=[x,yaw]", "icp source=a.csv target=b.csv",
        "icp source=a.csv target=b.csv init=global method=genz kernel=tukey"};
    cloud_arguments(moved_cloud(corner_cloud(6000, 3, 1), shift_by(0.1, 0, 0)),
                    corner_cloud(6000, 3, 2));
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        const cJSON *first = document_of(runs[i]);
        cJSON *echo = cJSON_Duplicate(item_at(first, "parameters"), true);
        char *text = json_print(echo);
        assert_null(strstr(text, "auto"));
        write_scratch_text("echo.json", text);
        assert_same_json(document_of("icp --parameters @echo.json threads=2"), first);
        cJSON_free(text);
        cJSON_Delete(echo);
    }
}

static const char *const mistakes[][2] = {
    {"", "name a command"},
    {"ipc", "unknown command \"ipc\""},
    {"icp", "source: missing"},
    {"icp case=good_int", "did you mean \"good_init\"?"},
    {"icp case=absent.json", "absent.json"},
    {"icp case=good_init treshold=1",
     "unknown parameter \"treshold\"; did you mean \"threshold\"?"},
    {"icp case=good_init voxel_size=1", "did you mean \"voxel\"?"},
    {"icp case=good_init init.rotation=5",
     "init: unknown key \"rotation\"; did you mean \"rotation_deg\"?"},
    {"icp case=good_init method=GICP", "method: unknown value \"GICP\"; did you mean \"gicp\"?"},
    {"icp case=good_init lock=x,yw", "did you mean"},
    {"icp case=good_init threshold=-1", "threshold: must be a number above 0"},
    {"icp case=good_init threshold=1e999", "threshold: must be"},
    {"icp case=good_init threshold=[]", "threshold: must be"},
    {"icp case=good_init threshold=[1,2]", "coarse to fine"},
    {"icp case=good_init threshold=null", "threshold: must be"},
    {"icp case=good_init threshold.x=1", "threshold"},
    {"icp case=good_init max_iterations=1.5", "max_iterations: must be a whole number"},
    {"icp case=good_init trace=yes", "trace: must be true or false"},
    {"icp case=good_init trim=1 trim=0.5", "duplicate parameter \"trim\""},
    {"icp case=good_init init=[1,2,3]", "init: a matrix must be"},
    {"icp case=good_init init=[[1,0,0],[0,1,0],[3,4,1]]", "transposed"},
    {"icp case=good_init init.rotation_deg=[9,0,0]", "init: leaves the plane"},
    {"icp case=good_init_3d init=[[1,0,0],[0,1,0],[0,0,1]]", "must be 4x4"},
    {"icp case=good_init source=[[1,2],[3]]", "source: point 2"},
    {"icp case=good_init source=[[1,2,3],[3,4,5],[0,0,1]]", "source has 3 coordinates"},
    {"icp case=good_init 0.5", "key=value"},
    {"icp --threshold 1", "write it as threshold=VALUE"},
    {"icp --parameter", "needs a value"},
    {"icp --outptu x", "did you mean \"--output\"?"},
    {"icp remedy=true", "remedy: needs a case"},
    {"icp --parameters '{\"case\": good_init}'", "line 1, column 10"},
    {"icp --parameters '{\"trim\":1} x'", "malformed JSON"},
    {"icp --parameters '{\"trim\":1,\"trim\":1}'", "duplicate key \"trim\""},
    {"icp --parameters '{\"trim\":\"1\"}' trim=1", "trim: must be a number"},
    {"icp --parameters [1]", "expected a JSON object"},
    {"inspect", "file is missing"},
    {"inspect file=absent.ply", "absent.ply"},
    {"cases method=gicp", "unknown parameter"},
};

static void bad_input_gets_one_message_and_exit_2(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        outcome ran = experiment(mistakes[i][0]);
        assert_contains(ran.errors, mistakes[i][1]);
        assert_int_equal(ran.status, 2);
        assert_string_equal(ran.output, "");
        assert_string_equal(strchr(ran.errors, '\n'), "\n");
    }
}

static void a_trace_has_the_points_and_every_pair(void **state) {
    (void)state;
    assert_null(json_get(document_of("icp case=outliers"), "timing_ms"));
    const cJSON *result =
        document_of("icp case=outliers threshold=0.5 trim=0.9 trace=true timing=true");
    assert_true(length_at(result, "trace.source") == 132 &&
                length_at(result, "trace.target") == 102);
    assert_true(number_at(result, "timing_ms.register") > 0);
    const char *classes = text_at(result, "history.0.classes");
    assert_true(strlen(classes) == 132 && classes[131] == 'f' && strchr(classes, 't') &&
                strchr(classes, 'a'));
    const cJSON *pairs = item_at(result, "history.0.correspondences");
    icp_vector outlier = transform(pose_of(item_at(result, "history.0")), (icp_vector){7, 3, 0});
    assert_near(number_at(pairs, "target.131"), 60, 0); // the end of the long arm
    assert_near(number_at(pairs, "distance.131"), distance_between(outlier, (icp_vector){3, 0, 0}),
                1e-5);
    assert_near(number_at(pairs, "weight.131"), 0, 0);
}

static void saved_clouds_read_back(void **state) {
    (void)state;
    document_of("icp case=good_init save=saved/deep");
    document_of("icp case=good_init remedy=true save=saved/deep"); // replaces an earlier save
    const cJSON *again = document_of(
        "icp source=saved/deep/aligned.csv target=saved/deep/target.csv max_iterations=0");
    assert_near(number_at(again, "rmse"), 0, 1e-9);
    const cJSON *target = document_of("inspect file=saved/deep/target.csv");
    assert_true(number_at(target, "points") == 102 && number_at(target, "dimension") == 2);
    assert_true(number_at(target, "max.0") == 3 && number_at(target, "min.1") == 0);
    assert_near(number_at(target, "centroid.0"), 61 * 1.5 / 102, 1e-12);
    assert_contains(contents(scratch_path("saved/deep/summary.csv").text), "T33\nconverged,");
}

static void nobodys_files_are_overwritten(void **state) {
    (void)state;
    const char *points = "0,0\n1,0\n0,2\n";
    test_path path = write_scratch_text("source.csv", points);
    write_scratch_text("given.json", "{}");
    static const char *const attempts[] = {
        "icp case=good_init save=.",
        "icp source=source.csv target=source.csv save=.",
        "icp source=source.csv target=source.csv --output ./source.csv",
        "inspect file=source.csv --output source.csv",
        "icp case=good_init --parameters @given.json --output given.json",
        "icp case=none --output source.csv"};
    for (size_t i = 0; i < sizeof attempts / sizeof *attempts; i++) {
        assert_int_equal(experiment(attempts[i]).status, 2);
        assert_string_equal(contents(path.text), points);
    }
    assert_false(file_exists(scratch_path("aligned.csv").text));
}

static void a_failed_write_is_exit_1(void **state) {
    (void)state;
    if (!file_exists("/dev/full")) {
        skip();
    }
    assert_int_equal(experiment("icp case=good_init > /dev/full").status, 1);
    assert_int_equal(experiment("icp case=good_init --output /dev/full").status, 1);
}

static void a_printed_case_runs_as_a_file(void **state) {
    (void)state;
    assert_string_equal(text_at(document_of("cases"), "cases.0.name"), "good_init");
    assert_int_equal(experiment("cases case=outliers --output mine.json").status, 0);
    assert_same_json(item_at(document_of("icp case=mine.json"), "history"),
                     item_at(document_of("icp case=outliers"), "history"));
}

static void help_and_manual_list_every_parameter(void **state) {
    (void)state;
    assert_contains(experiment("--version").output, ICP_VERSION);
    assert_contains(experiment("--help").output, "inspect");
    assert_contains(experiment("inspect --help").output, "file");
    const char *help = experiment("icp --help").output;
    for (const field *entry = icp_parameters; entry->name != NULL; entry++) {
        assert_contains(help, entry->name);
    }
    assert_contains(contents("docs/parameters.md"), experiment("icp --help=markdown").output);
    assert_contains(contents("docs/viewer.md"), experiment("view --help=markdown").output);
    assert_contains(contents("docs/figures.md"), experiment("sweep --help=markdown").output);
    assert_contains(contents("docs/figures.md"), experiment("plot --help=markdown").output);
    const char *rest = "new check grade package";
    for (phrase word; take_word(&rest, &word);) {
        assert_contains(contents("labs/README.md"),
                        experiment(phrase_of("lab %s --help=markdown", word.text).text).output);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_give_parameters_agrees),
        cmocka_unit_test(dots_change_one_part_of_a_pose),
        cmocka_unit_test(the_echo_reproduces_the_result),
        cmocka_unit_test(bad_input_gets_one_message_and_exit_2),
        cmocka_unit_test(a_trace_has_the_points_and_every_pair),
        cmocka_unit_test(saved_clouds_read_back),
        cmocka_unit_test(nobodys_files_are_overwritten),
        cmocka_unit_test(a_failed_write_is_exit_1),
        cmocka_unit_test(a_printed_case_runs_as_a_file),
        cmocka_unit_test(help_and_manual_list_every_parameter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
