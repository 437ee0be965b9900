// save=DIR and aligned=FILE: the clouds, for a spreadsheet or another program.
#include "run/csv.h"
#include "run/registration.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { SOURCE_FILE, TARGET_FILE, ALIGNED_FILE, SUMMARY_FILE, FILES };

#define SUMMARY_KEYS                                                                               \
    "stop,iterations,rmse,coverage,pairs,rotation_error_deg,translation_error,verdict"

bool check_not_an_input(const char *output, const cJSON *parameters, const field *table,
                        failure *error) {
    for (; output != NULL && table->name != NULL; table++) {
        const char *input = json_text(parameters, table->name);
        if (table->kinds & (PATH | TEXT) && !(table->kinds & WRITTEN) && input != NULL &&
            same_file(input, output)) {
            return REFUSE(error, "%s is read as %s, and is not overwritten", output, table->name);
        }
    }
    return true;
}

static bool is_our_summary(const char *path) {
    char *text = NULL;
    failure ignored;
    bool ours = read_text(path, 1 << 16, &text, &ignored) &&
                strncmp(text, SUMMARY_KEYS, strlen(SUMMARY_KEYS)) == 0;
    free(text);
    return ours;
}

static void write_summary(FILE *stream, const cJSON *result) {
    cJSON *table = cJSON_CreateArray();
    cJSON *summary = json_pick(result, SUMMARY_KEYS);
    cJSON_AddItemToArray(table, summary);
    const cJSON *rows = json_get(result, "T_target_source");
    int size = cJSON_GetArraySize(rows);
    for (int i = 0; i < size * size; i++) {
        const cJSON *entry = cJSON_GetArrayItem(cJSON_GetArrayItem(rows, i / size), i % size);
        json_set_number(summary, phrase_of("T%d%d", i / size + 1, i % size + 1).text,
                        entry->valuedouble);
    }
    write_csv(stream, table);
    cJSON_Delete(table);
}

static bool write_files(const registration *job, const cJSON *result, output_file *files) {
    const loaded_cloud *source = &job->pair.clouds[SOURCE].loaded;
    write_cloud(files[SOURCE_FILE].stream, ".csv", source, NULL);
    write_cloud(files[TARGET_FILE].stream, ".csv", &job->pair.clouds[TARGET].loaded, NULL);
    write_cloud(files[ALIGNED_FILE].stream, ".csv", source, &final_state(job)->pose);
    write_summary(files[SUMMARY_FILE].stream, result);
    bool flushed = true; // before the first is renamed, so that a full disk leaves no mixed set
    for (int i = 0; i < FILES; i++) {
        flushed &= fflush(files[i].stream) == 0 && !ferror(files[i].stream);
    }
    return flushed;
}

// An earlier save is replaced. Files of these names from anywhere else are somebody's work.
static bool choose_paths(const registration *job, const char *folder, phrase *paths,
                         failure *error) {
    static const char *const names[] = {"source", "target", "aligned", "summary"};
    if (strlen(folder) > sizeof paths->text - 20) {
        return REFUSE(error, "the path is too long");
    }
    for (int i = 0; i < FILES; i++) {
        append(&paths[i], "%s/%s.csv", folder, names[i]);
    }
    for (int i = 0; i < FILES; i++) {
        if (!check_not_an_input(paths[i].text, job->parameters, icp_parameters, error)) {
            return false;
        }
        if (file_exists(paths[i].text) && !is_our_summary(paths[SUMMARY_FILE].text)) {
            return REFUSE(error, "%s exists and is not from an earlier save; choose another folder",
                          paths[i].text);
        }
    }
    return true;
}

bool save_registration(const registration *job, const cJSON *result, failure *error) {
    const char *folder = json_text(job->parameters, "save");
    if (folder == NULL) {
        return true;
    }
    phrase paths[FILES] = {{""}};
    output_file files[FILES];
    int opened = 0;
    bool good = choose_paths(job, folder, paths, error) && make_folder(folder, error);
    while (good && opened < FILES) {
        good = output_open(paths[opened].text, &files[opened], error);
        opened += good;
    }
    good = good && (write_files(job, result, files) ||
                    FAIL(error, "%.300s: cannot write: %s", folder, strerror(errno)));
    for (int i = 0; i < opened; i++) {
        good = output_finish(&files[i], good, error);
    }
    if (!good) {
        failure_add_context(error, "save");
    }
    return good;
}

bool write_aligned(const registration *job, failure *error) {
    const char *path = json_text(job->parameters, "aligned");
    output_file file;
    if (path == NULL) {
        return true;
    }
    if (!check_not_an_input(path, job->parameters, icp_parameters, error) ||
        !output_open(path, &file, error)) {
        failure_add_context(error, "aligned");
        return false;
    }
    write_cloud(file.stream, path, &job->pair.clouds[SOURCE].loaded, &final_state(job)->pose);
    return output_commit(&file, error);
}

bool check_writes_nothing(const cJSON *parameters, failure *error) {
    for (const field *entry = icp_parameters; entry->name != NULL; entry++) {
        if (entry->kinds & WRITTEN && json_get(parameters, entry->name) != NULL) {
            return REFUSE(error, "%s is for one run of icp", entry->name);
        }
    }
    return true;
}
