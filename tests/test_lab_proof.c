// That the grader is fair: right solutions pass on every variant, and wrong ones fail by name.
// `make proof` sets ICPLAB_VARIANTS to 200, and then tries every edit. Otherwise a few must do.
#include "grade/grade.h"
#include "submissions.h"

#include <stdlib.h>
#include <string.h>

static int variants(void) {
    const char *wanted = getenv("ICPLAB_VARIANTS");
    return wanted ? (int)strtol(wanted, NULL, 10) : 2;
}

static uint64_t seed_of_variant(int number) {
    return seed_for(phrase_of("student %d", number).text, "a secret", "proof");
}

static workspace open_folder(const lab *course, const char *language, const char *folder) {
    workspace place = {course, language, .seconds = 60};
    file_set files = {0};
    failure error;
    if (!add_from_disk(&files, scratch_path(folder).text, "", &error) ||
        !workspace_open(&place, &files, &error)) {
        fail_msg("%s", error.message);
    }
    file_set_free(&files);
    return place;
}

// exam_make succeeds only with questions on which every mistake of the stage shows.
static void assert_passes(const workspace *place, const stage *asked, int count) {
    conversation talk;
    conversation_open(&talk, place, asked, STAND_INS);
    for (int number = 0; number < count; number++) {
        exam paper;
        assert_true(exam_make(&paper, place->lab, asked, seed_of_variant(number)));
        mark given = exam_mark(&paper, &talk);
        if (!given.passed) {
            fail_msg("%s in %s, variant %d: %s", asked->name, place->language, number,
                     given.feedback.text);
        }
        exam_free(&paper);
    }
    conversation_close(&talk);
}

static void the_solutions_pass_on_every_variant(void **state) {
    (void)state;
    for (int i = 1; all_labs[i] != NULL; i++) {
        for (int python = 0; python < 2; python++) {
            const char *language = python ? "python" : "c";
            workspace place =
                open_folder(all_labs[i], language, new_solution(all_labs[i]->name, language).text);
            double points = 0;
            for (const stage *asked = all_labs[i]->stages; asked->name != NULL; asked++) {
                assert_passes(&place, asked, variants());
                points += asked->points;
            }
            assert_near(points, 100, 0);
            workspace_close(&place);
        }
    }
}

// What lab 8's report asks about must be there to see, for every student.
static void the_drives_show_drift_and_lost_motion(void **state) {
    (void)state;
    enum { APE, RPE };
    for (int number = 0; number < variants(); number++) {
        exam paper;
        assert_true(exam_make(&paper, &odometry_lab, find_stage(&odometry_lab, "assess"),
                              seed_of_variant(number)));
        const double *plain = paper.questions[0].expected.numbers;
        const double *too_long = paper.questions[1].expected.numbers;
        const double *featureless = paper.questions[2].expected.numbers;
        assert_true(plain[RPE] < 0.02);
        assert_true(too_long[RPE] < 0.03 && too_long[APE] > 5 * too_long[RPE]);
        assert_true(featureless[APE] > too_long[APE] && featureless[RPE] > 2 * too_long[RPE]);
        exam_free(&paper);
    }
}

static double worksheet_score(uint64_t written_for, uint64_t checked_for) {
    file_set files = {0};
    failure error;
    cJSON *results = kept_until_exit(cJSON_Parse("{\"tests\":[]}"));
    assert_true(add_worksheet(&files, written_for, true, &error) &&
                check_worksheet(&files, checked_for, NULL, results, &error));
    file_set_free(&files);
    return number_at(results, "score");
}

static void a_worksheet_passes_for_its_own_student_alone(void **state) {
    (void)state;
    double copied = 0;
    for (int number = 0; number < variants(); number++) {
        assert_near(worksheet_score(seed_of_variant(number), seed_of_variant(number)), 100, 0);
        copied +=
            worksheet_score(seed_of_variant(number + 1), seed_of_variant(number)) / variants();
    }
    assert_true(copied < 45);
}

static const cJSON *edits_in(const char *path) {
    return item_at(kept_until_exit(cJSON_Parse(contents(path))), "edits");
}

static const char *language_of(const cJSON *edit) {
    return has_extension(text_at(edit, "file"), ".c") ? "c" : "python";
}

static phrase stage_of(const cJSON *edit) {
    return phrase_of("%.*s", (int)strcspn(text_at(edit, "file"), "."), text_at(edit, "file"));
}

// `also` lists edits of other files. One without `from` makes a new file.
static phrase edited_solution(const cJSON *edit) {
    phrase folder = new_solution(text_at(edit, "lab"), language_of(edit));
    edit_file(folder.text, text_at(edit, "file"), text_at(edit, "from"), text_at(edit, "to"));
    const cJSON *other = NULL;
    cJSON_ArrayForEach(other, json_get(edit, "also")) {
        if (json_text(other, "from")) {
            edit_file(folder.text, text_at(other, "file"), text_at(other, "from"),
                      text_at(other, "to"));
        } else {
            write_scratch_text(phrase_of("%s/%s", folder.text, text_at(other, "file")).text,
                               text_at(other, "to"));
        }
    }
    return folder;
}

static void a_wrong_solution_loses_once_and_is_told_why(void **state) {
    (void)state;
    const cJSON *edits = edits_in("tests/labs/wrong.json");
    int tried = 0;
    int named = 0;
    for (int i = 0; i<cJSON_GetArraySize(edits); i += variants()> 2 ? 1 : 9, tried++) {
        const cJSON *edit = cJSON_GetArrayItem(edits, i);
        const cJSON *results = document_of(
            phrase_of("lab check folder=%s time_limit=60", edited_solution(edit).text).text);
        assert_only_loss(results, stage_of(edit).text);
        const char *output = text_at(test_named(results, stage_of(edit).text), "output");
        bool is_named = json_text(edit, "named") && strstr(output, text_at(edit, "named"));
        named += is_named;
        if (!is_named) {
            print_message("Not named in %s: %s", text_at(edit, "file"), output);
        }
    }
    print_message("%d of %d mistakes were named.\n", named, tried);
    assert_true(named >= 0.9 * tried);
}

static void a_solution_written_another_way_passes(void **state) {
    (void)state;
    const cJSON *edits = edits_in("tests/labs/right.json");
    for (int i = 0; i<cJSON_GetArraySize(edits); i += variants()> 2 ? 1 : 3) {
        const cJSON *edit = cJSON_GetArrayItem(edits, i);
        if (json_get(edit, "also")) { // it leans on other files, so the whole folder is checked
            const cJSON *results = document_of(
                phrase_of("lab check folder=%s time_limit=60", edited_solution(edit).text).text);
            assert_near(number_at(results, "score"), 100, 0);
            assert_string_equal(text_at(test_named(results, stage_of(edit).text), "status"),
                                "passed");
            continue;
        }
        failure error;
        const lab *course = find_lab(text_at(edit, "lab"), &error);
        workspace place = open_folder(course, language_of(edit), edited_solution(edit).text);
        assert_passes(&place, find_stage(course, stage_of(edit).text), (variants() + 3) / 4);
        workspace_close(&place);
    }
}

static void a_starter_builds_and_scores_nothing(void **state) {
    (void)state;
    for (int i = 0; all_labs[i] != NULL && (i < 3 || variants() > 2); i++) {
        const char *rest = LANGUAGE_WORDS;
        for (phrase language; take_word(&rest, &language);) {
            phrase folder = phrase_of("starter_%d_%s", i, language.text);
            document_of(
                phrase_of("lab new lab=%d language=%s folder=%s", i + 1, language.text, folder.text)
                    .text);
            const cJSON *results =
                document_of(phrase_of("lab check folder=%s time_limit=60", folder.text).text);
            assert_near(number_at(results, "score"), 0, 0);
            assert_contains(text_at(results, "tests.1.output"), " yet.");
            assert_int_equal(
                system(phrase_of("! grep -rq SOLUTION '%s'", scratch_path(folder.text).text).text),
                0);
        }
    }
}

static void assert_makes(const char *folder) {
    assert_int_equal(system(phrase_of("MAKEFLAGS= make -s CFLAGS='-O1 -Werror -Wpedantic' -C '%s' "
                                      "all test > /dev/null 2>&1",
                                      scratch_path(folder).text)
                                .text),
                     0);
}

static void the_examples_in_c_pass_or_are_skipped(void **state) {
    (void)state;
    document_of("lab new lab=robust folder=untouched");
    assert_makes("untouched");
    for (int i = 1; all_labs[i] != NULL && (i == 1 || variants() > 2); i++) {
        assert_makes(new_solution(all_labs[i]->name, "c").text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solutions_pass_on_every_variant),
        cmocka_unit_test(the_drives_show_drift_and_lost_motion),
        cmocka_unit_test(a_worksheet_passes_for_its_own_student_alone),
        cmocka_unit_test(a_wrong_solution_loses_once_and_is_told_why),
        cmocka_unit_test(a_solution_written_another_way_passes),
        cmocka_unit_test(a_starter_builds_and_scores_nothing),
        cmocka_unit_test(the_examples_in_c_pass_or_are_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
