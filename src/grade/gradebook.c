// Grades a folder of submissions. Each gets a grader process of its own, so none can upset another.
#include "core/threads.h"
#include "grade/grade.h"
#include "io/io.h"
#include "io/progress.h"
#include "io/system/sandbox.h"

#include <stdlib.h>
#include <string.h>

// One student's mistaken lab.json must not decide for the class.
static const lab *commonest_lab(const char *folder, const listing *found) {
    size_t votes[16] = {0};
    size_t best = 0;
    for (size_t i = 0; i < found->count; i++) {
        const lab *named =
            find_submission(phrase_of("%s/%s", folder, found->names[i]).text, NULL).who.lab;
        for (size_t j = 0; all_labs[j] != NULL; j++) {
            votes[j] += named == all_labs[j];
            best = votes[j] > votes[best] ? j : best;
        }
    }
    return votes[best] > 0 ? all_labs[best] : NULL;
}

// The secret goes through standard input, since anybody can read a command line.
static cJSON *check_one(const char *program, const char *folder, const cJSON *settings,
                        const char *output) {
    cJSON *own = cJSON_Duplicate(settings, true);
    json_set_text(own, "folder", folder);
    char *text = json_print_line(own);
    cJSON *results = NULL;
    failure ignored;
    if (run_with_input((const char *[]){program, "lab", "check", "--parameters", "-", "--output",
                                        output, NULL},
                       text) == 0) {
        json_read_object(output, JSON_SIZE_LIMIT, &results, &ignored);
    }
    cJSON_free(text);
    cJSON_Delete(own);
    return results;
}

// The first line. If that only announces an error, the error follows: the next line that is not
// indented, as the lines of a Python traceback are.
static phrase summary_of(const char *output) {
    enum { LONGEST_LINE = 120 };
    size_t size = strcspn(output, "\n");
    phrase summary = phrase_of("%.*s", (int)smaller(size, LONGEST_LINE), output);
    const char *next = size > 0 && output[size - 1] == ':' ? strchr(output, '\n') : NULL;
    while (next != NULL && next[1] == ' ') {
        next = strchr(next + 1, '\n');
    }
    if (next != NULL) {
        append(&summary, " %.*s", (int)smaller(strcspn(next + 1, "\n"), LONGEST_LINE), next + 1);
    }
    return summary;
}

static cJSON *row_of(const char *name, const cJSON *results, const cJSON *model) {
    cJSON *row = cJSON_CreateObject();
    json_set_text(row, "submission", name);
    json_set_text(row, "student", json_text(json_get(results, "extra_data"), "student"));
    json_set_number(row, "score", json_number(results, "score", NAN));
    json_set_number(row, "max_score", 100);
    for (const cJSON *test = model ? json_get(model, "tests")->child : NULL; test != NULL;
         test = test->next) {
        cJSON_AddNullToObject(row, json_text(test, "name"));
    }
    phrase notes = phrase_of(
        "%s", results ? "" : "Not graded: this is no folder, or the grader failed on it.");
    for (const cJSON *test = results ? json_get(results, "tests")->child : NULL; test != NULL;
         test = test->next) {
        const char *output = json_text(test, "output");
        if (cJSON_HasObjectItem(row, json_text(test, "name")) && json_get(results, "extra_data")) {
            json_set_number(row, json_text(test, "name"), json_number(test, "score", 0));
        }
        if (!json_is_word(test, "status", "passed")) {
            append(&notes, "%s%s: %s", notes.text[0] ? " | " : "", json_text(test, "name"),
                   summary_of(output).text);
        }
    }
    json_set(row, "leaderboard",
             json_get(results, "leaderboard")
                 ? cJSON_Duplicate(json_get(json_get(results, "leaderboard")->child, "value"), true)
                 : cJSON_CreateNull());
    json_set_text(row, "same_id_as", NULL);
    json_set_text(row, "notes", notes.text);
    return row;
}

// The same id means the same data: most likely, a folder was copied.
static void flag_shared_ids(cJSON *rows) {
    for (cJSON *row = rows->child; row != NULL; row = row->next) {
        for (const cJSON *other = rows->child; other != NULL && json_text(row, "student");
             other = other->next) {
            if (other != row && json_is_word(other, "student", json_text(row, "student"))) {
                json_set_text(row, "same_id_as", json_text(other, "submission"));
            }
        }
    }
}

static void check_all(const char *program, const char *folder, const listing *found,
                      const cJSON *settings, int threads, const char *scratch, cJSON **results) {
    progress meter = progress_start("submissions", found->count);
    (void)threads;
    OPENMP(parallel for schedule(dynamic) num_threads(thread_limit(threads)))
    for (size_t i = 0; i < found->count; i++) {
        phrase path = phrase_of("%s/%s", folder, found->names[i]);
        if (found->names[i][0] != '.' &&
            kind_of_entry(phrase_of("%s/.", path.text).text, NULL) == ENTRY_FOLDER) {
            results[i] =
                check_one(program, path.text, settings, phrase_of("%s/%zu.json", scratch, i).text);
        }
        OPENMP(critical)
        progress_advance(&meter);
    }
    progress_finish(&meter);
}

static bool add_rows(const listing *found, cJSON **results, cJSON *rows, failure *error) {
    const cJSON *model = NULL;
    bool any = false;
    for (size_t i = 0; i < found->count; i++) {
        model = json_get(results[i], "extra_data") ? results[i] : model;
        any |= results[i] != NULL;
    }
    for (size_t i = 0; i < found->count; i++) {
        if (found->names[i][0] != '.' && !has_extension(found->names[i], ".csv")) {
            cJSON_AddItemToArray(rows, row_of(found->names[i], results[i], model));
        }
    }
    flag_shared_ids(rows);
    return any || FAIL(error, "no submission could be graded");
}

bool grade_folder(const char *program, const char *folder, const cJSON *settings, int threads,
                  cJSON *rows, failure *error) {
    listing found;
    bool good = list_folder(folder, &found, error);
    const char *named = json_text(settings, "lab");
    const lab *course = named ? find_lab(named, error) : commonest_lab(folder, &found);
    good =
        good &&
        (course != NULL ||
         (!named &&
          REFUSE(error, "%.300s: holds no submission; each is a folder with a lab.json", folder)));
    good = good && (course->stages == NULL || check_fit_for_marks(error));
    char *scratch = good ? make_temporary_folder(error) : NULL;
    cJSON **results = allocate_zeroed(found.count, sizeof(cJSON *));
    if (scratch != NULL) {
        cJSON *pinned = cJSON_Duplicate(settings, true);
        json_set_text(pinned, "lab", course->name);
        check_all(program, folder, &found, pinned, threads, scratch, results);
        cJSON_Delete(pinned);
        remove_tree(scratch);
    }
    good = scratch != NULL && add_rows(&found, results, rows, error);
    for (size_t i = 0; i < found.count; i++) {
        cJSON_Delete(results[i]);
    }
    free(results);
    free(scratch);
    listing_free(&found);
    return good;
}
