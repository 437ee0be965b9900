// Code that goes wrong costs its own check, says why, and leaves nothing behind.
#include "submissions.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const cJSON *checked_with(const char *language, const char *code, const char *parameters) {
    bool python = strcmp(language, "python") == 0;
    phrase folder = new_solution("known_pairs", language);
    const char *line = python ? "return np" : "vector sum";
    edit_file(folder.text, python ? "centroid.py" : "centroid.c", line,
              phrase_of("%s\n    %s", code, line).text);
    return document_of(phrase_of("lab check folder=%s %s", folder.text, parameters).text);
}

static void each_kind_of_failure_costs_one_check(void **state) {
    (void)state;
    static const char *const failures[][3] = {
        {"c", "this is no C;", "does not compile:\ncentroid.c:"},
        {"c", "puts(\"got here\"); *(volatile int *)0 = 1;", "crashed (Segm"},
        {"c", "printf(\"got here\"); *(volatile int *)0 = 1;", "It printed:\ngot here"},
        {"c", "int a, b, c, d, e, f, g, h, j, k; oops;", "undeclared"},
        {"c", "for (volatile int spin = 1; spin;) {}", "endless loop"},
        {"c", "for (;;) { puts(\"more and more\"); }", "printed more than"},
        {"c", "for (;;) { new_cloud(1000000); }", "out of memory"},
        {"c", "return (vector){NAN, 0, 0};", "NaN"},
        {"python", "import time; time.sleep(100)", "endless loop"},
        {"python", "def (:", "SyntaxError"},
        {"python", "points[99]", "centroid.py\", line"},
        {"python", "return None", "has 0 numbers"},
        {"python", "raise SystemExit(3)", "status 3"},
    };
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++) {
        bool waits = strcmp(failures[i][2], "endless loop") == 0;
        const cJSON *results =
            checked_with(failures[i][0], failures[i][1], waits ? "time_limit=2" : "time_limit=60");
        assert_only_loss(results, "centroid");
        assert_contains(text_at(results, "tests.0.output"), failures[i][2]);
    }
}

static void stray_prints_are_shown_and_cost_nothing(void **state) {
    (void)state;
    const cJSON *results =
        checked_with("c", "printf(\"{\\xff\\033[31m x = %d\", points.count);", "only=centroid");
    assert_near(number_at(results, "score"), 10, 0);
    assert_contains(text_at(results, "tests.0.output"), "It printed:\n{??[31m x = 3");
}

static void the_right_answer_is_shown_in_practice_only(void **state) {
    (void)state;
    const char *code = "return (vector){7, 7, 7};";
    assert_contains(text_at(checked_with("c", code, ""), "tests.0.output"), "should give [");
    assert_null(strstr(text_at(checked_with("c", code, "for_marks=true"), "tests.0.output"),
                       "should give"));
}

static void what_it_leaves_running_is_ended(void **state) {
    (void)state;
    const cJSON *results = checked_with(
        "python",
        "import subprocess; print(subprocess.Popen(['sleep', '300'], start_new_session=True).pid)",
        "only=centroid time_limit=60");
    assert_near(number_at(results, "score"), 10, 0);
    long process = strtol(strchr(text_at(results, "tests.0.output"), '\n'), NULL, 10);
    assert_true(process > 1);
    assert_false(file_exists(phrase_of("/proc/%ld", process).text));
}

static void it_is_not_root_and_is_not_given_the_secret(void **state) {
    (void)state;
    if (!file_exists("/proc/self")) {
        skip();
    }
    setenv("COURSE_SECRET", "hunter2", 1);
    const cJSON *results = checked_with(
        "python",
        "import os; print('user', os.getuid() > 0, 'found', 'hunter2' in str(os.environ) + "
        "open(f'/proc/{os.getppid()}/cmdline').read() + open('lab.json').read())",
        "only=centroid secret=hunter2 time_limit=60");
    assert_contains(text_at(results, "tests.0.output"), "user True found False");
}

static void links_in_a_submission_lead_nowhere(void **state) {
    (void)state;
    phrase folder = new_solution("known_pairs", "python");
    failure error;
    assert_true(make_folder(scratch_path("private").text, &error));
    test_path private = write_scratch_text("private/notes", "the answers");
    assert_int_equal(
        symlink(private.text, scratch_path(phrase_of("%s/peek", folder.text).text).text), 0);
    assert_int_equal(symlink(scratch_path("private").text,
                             scratch_path(phrase_of("%s/feedback", folder.text).text).text),
                     0);
    edit_file(folder.text, "fit_2d.py",
              "sine = ", "import os; print('sees', os.path.lexists('peek')); sine = -");
    const cJSON *results =
        document_of(phrase_of("lab check folder=%s time_limit=60", folder.text).text);
    assert_contains(text_at(results, "tests.1.output"), "sees False");
    assert_false(file_exists(scratch_path("private/fit_2d.json").text));
}

static void a_stage_cannot_ask_the_grader_for_its_own_answer(void **state) {
    (void)state;
    document_of("lab new lab=loop language=other folder=shell");
    write_scratch_text(
        "shell/run.sh",
        "read -r question\n"
        "echo '{\"call\": \"match\", \"arguments\": [[[0, 0]], [[5, 5], [1, 0]]]}'\n"
        "read -r reply; echo \"got $reply\"\n"
        "echo '{\"call\": \"gate\", \"arguments\": [[[0, 0]], [[1, 0]], [7], 1]}'\n");
    const cJSON *results = document_of("lab check folder=shell time_limit=60");
    assert_contains(text_at(test_named(results, "match"), "output"), "must be an earlier stage");
    assert_contains(text_at(test_named(results, "icp"), "output"), "got {\"answer\":[1]}");
    assert_contains(text_at(test_named(results, "icp"), "output"), "argument 3 holds the index 7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_failure_costs_one_check),
        cmocka_unit_test(stray_prints_are_shown_and_cost_nothing),
        cmocka_unit_test(the_right_answer_is_shown_in_practice_only),
        cmocka_unit_test(what_it_leaves_running_is_ended),
        cmocka_unit_test(it_is_not_root_and_is_not_given_the_secret),
        cmocka_unit_test(links_in_a_submission_lead_nowhere),
        cmocka_unit_test(a_stage_cannot_ask_the_grader_for_its_own_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
