// experiment lab: hands out the assignments, and grades them.
#include "cli/commands.h"
#include "grade/grade.h"
#include "io/io.h"
#include "run/csv.h"

#include <stdlib.h>
#include <string.h>

// Every process can read a command line, so the secret is wiped from it.
static bool begin(const invocation *call, answer *reply, cJSON **own, const lab **course,
                  failure *error) {
    bool good = read_own_parameters(call, own, error);
    for (char **argument = call->arguments + 1; json_get(*own, "secret") && *argument != NULL;
         argument++) {
        if (strstr(*argument, "secret") != NULL && *argument != call->output) {
            memset(*argument, 'x', strlen(*argument));
        }
    }
    reply->document = cJSON_CreateObject();
    json_set_number(reply->document, "schema", 1);
    *course = good && json_get(*own, "lab") ? find_lab(json_text(*own, "lab"), error) : NULL;
    return good && (*course != NULL || !json_get(*own, "lab"));
}

bool run_lab_list(const invocation *call, answer *reply, failure *error) {
    cJSON *own = NULL;
    const lab *none = NULL;
    bool good = begin(call, reply, &own, &none, error);
    cJSON *list = cJSON_AddArrayToObject(reply->document, "labs");
    for (int i = 0; all_labs[i] != NULL; i++) {
        cJSON *entry = cJSON_CreateObject();
        json_set_number(entry, "number", i + 1);
        json_set_text(entry, "name", all_labs[i]->name);
        json_set_text(entry, "title", all_labs[i]->title);
        json_set(entry, "languages", cJSON_CreateStringArray((const char *[]){"c", "python"}, 2));
        json_set(entry, "programming", cJSON_CreateBool(all_labs[i]->stages != NULL));
        cJSON_AddItemToArray(list, entry);
    }
    cJSON_Delete(own);
    return good;
}

static bool write_new_folder(const file_set *files, const char *folder, failure *error) {
    listing found = {0};
    bool existed = kind_of_entry(folder, NULL) != ENTRY_MISSING;
    bool good = strlen(folder) < 800 || REFUSE(error, "folder: the path is too long");
    good =
        good && (!existed || list_folder(folder, &found, error)) &&
        (found.count == 0 ||
         REFUSE(error, "%.300s is not empty, and nothing in it is overwritten; choose a new folder",
                folder));
    listing_free(&found);
    if (good && !write_files(files, folder, error)) {
        if (!existed) {
            remove_tree(folder);
        }
        return false;
    }
    return good;
}

bool run_lab_new(const invocation *call, answer *reply, failure *error) {
    cJSON *own = NULL;
    identity who = {0};
    file_set files = {0};
    bool good = begin(call, reply, &own, &who.lab, error);
    if (good) {
        who.language = phrase_of("%s", json_text(own, "language"));
        who.student = phrase_of("%.200s", json_text(own, "student"));
        good = make_handout(&files, find_home(call->program).text, &who, json_text(own, "secret"),
                            json_flag(own, "solution"), error) &&
               write_new_folder(&files, json_text(own, "folder"), error);
    }
    cJSON *list = cJSON_AddArrayToObject(reply->document, "files");
    for (size_t i = 0; good && i < files.count; i++) {
        cJSON_AddItemToArray(
            list, cJSON_CreateString(
                      phrase_of("%s/%s", json_text(own, "folder"), files.entries[i].name).text));
    }
    file_set_free(&files);
    cJSON_Delete(own);
    return good;
}

static void print_indented(const char *text) {
    while (*text != '\0') {
        int size = (int)strcspn(text, "\n");
        fprintf(stderr, "      %.*s\n", size, text);
        text += size + (text[size] == '\n');
    }
}

static void print_report(const cJSON *results) {
    double most = 0;
    fputs(json_get(results, "output") ? json_text(results, "output") : "", stderr);
    for (const cJSON *test = json_get(results, "tests")->child; test != NULL; test = test->next) {
        fprintf(stderr, "%s  %-20s %4g of %g\n",
                json_is_word(test, "status", "passed") ? "pass" : "FAIL", json_text(test, "name"),
                json_number(test, "score", 0), json_number(test, "max_score", 0));
        print_indented(json_text(test, "output"));
        most += json_number(test, "max_score", 0);
    }
    const cJSON *entry = NULL;
    cJSON_ArrayForEach(entry, json_get(results, "leaderboard")) {
        fprintf(stderr, "%s: %g\n", json_text(entry, "name"), json_number(entry, "value", 0));
    }
    fprintf(stderr, "Score: %g of %g\n", json_number(results, "score", 0), most);
}

// Whatever is in the folder is the student's work, except earlier results.
static bool check_spares_work(const char *output, const char *folder, failure *error) {
    file_set files = {0};
    failure ignored;
    bool good = true;
    if (output != NULL && file_exists(output)) {
        add_from_disk(&files, phrase_of("%s/.", folder).text, "", &ignored);
    }
    for (const file_entry *file = files.entries; good && file < files.entries + files.count;
         file++) {
        good = !same_file(phrase_of("%s/%s", folder, file->name).text, output) ||
               strstr(file->bytes, "\"max_score\"") ||
               REFUSE(error, "%.300s is part of the submission, and is not overwritten", output);
    }
    file_set_free(&files);
    return good;
}

bool run_lab_check(const invocation *call, answer *reply, failure *error) {
    cJSON *own = NULL;
    phrase home = find_home(call->program);
    check_order order = {.program = call->program, .home = home.text};
    bool good = begin(call, reply, &own, &order.lab, error);
    order.folder = json_text(own, "folder");
    order.secret = json_text(own, "secret");
    order.only = json_text(own, "only");
    order.seconds = json_number(own, "time_limit", 0);
    order.timing = json_flag(own, "timing");
    order.for_marks = order.secret != NULL || json_flag(own, "for_marks");
    cJSON_Delete(reply->document);
    reply->document = NULL;
    good = good && check_spares_work(call->output, order.folder, error) &&
           check_submission(&order, &reply->document, error);
    if (good && !json_flag(own, "quiet")) {
        print_report(reply->document);
    }
    reply->failed = good && order.only != NULL &&
                    !json_is_word(json_get(reply->document, "tests")->child, "status", "passed");
    cJSON_Delete(own);
    return good;
}

static cJSON *settings_for_marks(const cJSON *own) {
    cJSON *settings = json_pick(own, "lab secret time_limit timing");
    cJSON_AddTrueToObject(settings, "for_marks");
    return settings;
}

bool run_lab_grade(const invocation *call, answer *reply, failure *error) {
    cJSON *own = NULL;
    const lab *course = NULL;
    bool good = begin(call, reply, &own, &course, error);
    const char *path = json_text(own, "export");
    cJSON *settings = settings_for_marks(own);
    cJSON_AddTrueToObject(settings, "quiet");
    cJSON *rows = cJSON_AddArrayToObject(reply->document, "submissions");
    char *self = own_program(call->program);
    good = good &&
           (path == NULL ||
            ((has_extension(path, ".csv") || REFUSE(error, "export: the name must end in .csv")) &&
             check_writable(path, error))) &&
           (self != NULL || OUT_OF_MEMORY(error)) &&
           grade_folder(self, json_text(own, "folder"), settings,
                        (int)json_number(own, "threads", 0), rows, error) &&
           (path == NULL || write_csv_file(rows, path, error));
    reply->table = call->output && has_extension(call->output, ".csv") ? rows : NULL;
    free(self);
    cJSON_Delete(settings);
    cJSON_Delete(own);
    return good;
}

bool run_lab_package(const invocation *call, answer *reply, failure *error) {
    cJSON *own = NULL;
    const lab *course = NULL;
    bool good = begin(call, reply, &own, &course, error);
    const char *path = json_text(own, "export");
    cJSON *settings = settings_for_marks(own);
    cJSON_AddTrueToObject(settings, "timing");
    good = good &&
           (has_extension(path, ".zip") || REFUSE(error, "export: the name must end in .zip")) &&
           write_package(find_home(call->program).text, course, settings, path, error);
    json_set(reply->document, "files", cJSON_CreateStringArray(&path, good));
    cJSON_Delete(settings);
    cJSON_Delete(own);
    return good;
}
