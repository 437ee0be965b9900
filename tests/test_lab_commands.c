// The lab commands, as students and teachers use them.
#include "submissions.h"

#include <stdlib.h>
#include <string.h>

static int shell(const char *command) {
    return system(
        phrase_of("cd '%s' && { %s; } > shell.log 2>&1", scratch_path("").text, command).text);
}

static void the_labs_are_listed_and_mistyped_names_helped(void **state) {
    (void)state;
    const cJSON *list = document_of("lab list");
    assert_int_equal(length_at(list, "labs"), 8);
    assert_string_equal(text_at(list, "labs.2.languages.1"), "python");
    assert_refused("lab chek", "did you mean \"check\"");
    assert_refused("lab new lab=lop folder=x", "did you mean \"loop\"");
    assert_refused("lab check folder=nowhere", "no such folder");
}

static void work_is_never_overwritten(void **state) {
    (void)state;
    document_of("lab new lab=loop folder=mine");
    write_scratch_text("mine/gate.c", "my work");
    assert_refused("lab new lab=loop folder=mine", "not empty");
    assert_refused("lab check folder=mine --output mine/gate.c", "part of the submission");
    assert_string_equal(contents(scratch_path("mine/gate.c").text), "my work");
}

static void one_check_gives_an_exit_status_and_a_replay(void **state) {
    (void)state;
    phrase folder = new_solution("loop", "c");
    edit_file(folder.text, "compose.c", "apply(step.rotation, before.translation)",
              "before.translation");
    assert_int_equal(
        experiment(phrase_of("lab check folder=%s only=gate", folder.text).text).status, 0);
    outcome failed = experiment(phrase_of("lab check folder=%s only=compose", folder.text).text);
    assert_int_equal(failed.status, 1);
    assert_contains(failed.output, "\"max_score\"");
    assert_contains(failed.errors, phrase_of("%s view result=%s/feedback/compose.json",
                                             getenv("ICPLAB_PROGRAM"), folder.text)
                                       .text);
    const cJSON *own = kept_until_exit(cJSON_Parse(
        contents(scratch_path(phrase_of("%s/feedback/compose.json", folder.text).text).text)));
    const cJSON *right = kept_until_exit(cJSON_Parse(contents(
        scratch_path(phrase_of("%s/feedback/compose_reference.json", folder.text).text).text)));
    assert_near(number_at(own, "history.1.threshold"), 0.4, 0);
    assert_same_json(item_at(own, "history.0"), item_at(right, "history.0"));
    assert_true(distance_between(pose_of(item_at(own, "history.1")).translation,
                                 pose_of(item_at(right, "history.1")).translation) > 1e-3);
    assert_refused(phrase_of("lab check folder=%s only=gat", folder.text).text,
                   "did you mean \"gate\"");
}

static void the_secret_picks_the_data_and_is_not_handed_out(void **state) {
    (void)state;
    document_of("lab new lab=1 folder=sheet student=s1 secret=hunter2 solution=true");
    assert_int_equal(shell("! grep -r hunter2 sheet"), 0);
    assert_near(number_at(document_of("lab check folder=sheet secret=hunter2"), "score"), 100, 0);
    assert_near(number_at(document_of("lab check folder=sheet"), "score"), 100, 0);
    const cJSON *other = document_of("lab check folder=sheet secret=another");
    assert_true(number_at(other, "score") < 70);
    assert_contains(text_at(other, "tests.1.output"), "another id or secret");
}

static void answers_are_read_as_people_type_them(void **state) {
    (void)state;
    document_of("lab new lab=1 folder=typed student=s2");
    const cJSON *near = document_of("icp case=typed/angle.json");
    const cJSON *narrow = document_of("icp case=typed/outliers.json threshold=0.5");
    phrase text =
        phrase_of("\xEF\xBB\xBFNear_RMSE: %.2f cm\r\n\r\n  near_rotation_error=%.3f° # checked "
                  "twice\r\nnarrow_coverage = %.1f %%\r\nnarrow_rmse = %.5f\r\nfar_rmse = soon",
                  100 * number_at(near, "rmse"), number_at(near, "rotation_error_deg"),
                  100 * number_at(narrow, "coverage"), number_at(narrow, "history.0.rmse"));
    *strchr(text.text, '.') = ',';
    write_scratch_text("typed/answers.txt", text.text);
    const cJSON *results = document_of("lab check folder=typed");
    assert_near(number_at(results, "score"), 15, 0);
    assert_contains(text_at(test_named(results, "narrow_threshold"), "output"),
                    "the value at the start");
    assert_contains(text_at(test_named(results, "far_start"), "output"), "no number");
}

static void words_around_a_number_do_no_harm(void **state) {
    (void)state;
    static const char *const around[][2] = {{"", " m (summary line)"},
                                            {"about ", ""},
                                            {"approx.", ""},
                                            {"≈", "m"},
                                            {"\"rmse\": ", ","}};
    document_of("lab new lab=1 folder=wordy student=s2");
    double rmse = number_at(document_of("icp case=wordy/angle.json"), "rmse");
    for (size_t i = 0; i < sizeof around / sizeof *around; i++) {
        write_scratch_text(
            "wordy/answers.txt",
            phrase_of("near_rmse = %s%.4g%s", around[i][0], rmse, around[i][1]).text);
        assert_near(number_at(document_of("lab check folder=wordy"), "score"), 5, 0);
    }
    write_scratch_text("wordy/answers.txt", phrase_of("near_rmse = %.1g", rmse).text);
    assert_contains(text_at(document_of("lab check folder=wordy"), "tests.0.output"),
                    "Too few digits");
}

static void a_grade_book_has_a_row_for_everyone(void **state) {
    (void)state;
    document_of("lab new lab=known_pairs 'folder=class/=SUM(1,2)' student=@a solution=true");
    document_of("lab new lab=known_pairs folder=class/b/unzipped student=@a language=python");
    document_of("lab new lab=loop folder=class/c");
    assert_int_equal(shell("mkdir class/d && touch class/e.zip"), 0);
    assert_int_equal(
        length_at(document_of("lab grade folder=class export=grades.csv secret=hunter2"),
                  "submissions"),
        5);
    const char *book = contents(scratch_path("grades.csv").text);
    assert_contains(book, "submission,student,score,max_score,centroid,");
    assert_contains(book, "\n\"'=SUM(1,2)\",\"'@a\",100,100,10,25,15,25,25,,b,");
    assert_contains(book, "\nb,\"'@a\",0,100,0,");
    assert_contains(book, "this is the lab loop, not known_pairs");
    assert_contains(book, "\nd,,0,100,");
    assert_contains(book, "\ne.zip,,,100,");
}

static void untidy_submissions_are_graded(void **state) {
    (void)state;
    document_of("lab new lab=loop folder=untidy/007/a_later_lab");
    document_of("lab new lab=known_pairs folder=untidy/007/wanted solution=true");
    write_scratch_text("untidy/007/wanted/lab.json", "{\"lab\":\"known_pairs\",\"student\":12345}");
    edit_file("untidy/007/wanted", "fit_3d.c", "matrix rotation",
              "int unused;\n oops;\n matrix rotation");
    assert_int_equal(shell("cd untidy/007/wanted && rm fit_2d.c && mkdir env && cd env && touch "
                           "pyvenv.cfg $(seq 1001)"),
                     0);
    document_of("lab grade folder=untidy lab=known_pairs export=untidy.csv");
    const char *book = contents(scratch_path("untidy.csv").text);
    assert_contains(book, "\n\"'007\",12345,50,100,");
    assert_contains(book, "fit_2d.c was not handed in");
    assert_contains(book, "It does not compile: fit_3d.c:");
    assert_contains(book, "oops");
}

// setup.sh would install packages, so its build is run here by itself.
static void the_package_builds_and_grades_as_on_gradescope(void **state) {
    (void)state;
    document_of("lab package lab=kd_tree export=grader.zip secret=hunter2");
    document_of("lab new lab=kd_tree folder=autograder/submission solution=true");
    assert_int_equal(shell("unzip -q grader.zip -d autograder/source && cd autograder && test -x "
                           "source/setup.sh && "
                           "cp source/run_autograder . && ! grep -rq select_middle source && ! "
                           "test -e source/viewer"),
                     0);
    assert_int_equal(
        shell("autograder/run_autograder || grep 'grader failed' autograder/results/results.json"),
        0);
    bool builds = getenv("ICPLAB_VARIANTS") != NULL;
    assert_int_equal(shell(builds
                               ? "env -i PATH=\"$PATH\" make -s -j2 -C autograder/source experiment"
                               : "cp \"$ICPLAB_PROGRAM\" autograder/source/experiment"),
                     0);
    assert_int_equal(shell("env -u ICPLAB_HOME autograder/run_autograder"), 0);
    const cJSON *results = kept_until_exit(
        cJSON_Parse(contents(scratch_path("autograder/results/results.json").text)));
    assert_near(number_at(results, "score"), 100, 0);
    assert_string_equal(text_at(results, "leaderboard.0.name"), "Milliseconds");
    assert_int_equal(shell("rm -r autograder/submission/* && autograder/run_autograder && grep "
                           "'hand in the whole' autograder/results/results.json"),
                     0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_labs_are_listed_and_mistyped_names_helped),
        cmocka_unit_test(work_is_never_overwritten),
        cmocka_unit_test(one_check_gives_an_exit_status_and_a_replay),
        cmocka_unit_test(the_secret_picks_the_data_and_is_not_handed_out),
        cmocka_unit_test(answers_are_read_as_people_type_them),
        cmocka_unit_test(words_around_a_number_do_no_harm),
        cmocka_unit_test(a_grade_book_has_a_row_for_everyone),
        cmocka_unit_test(untidy_submissions_are_graded),
        cmocka_unit_test(the_package_builds_and_grades_as_on_gradescope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
