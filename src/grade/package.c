// The zip for Gradescope: the grader's source without the viewer, one lab's starter, and two
// scripts.
#include "grade/grade.h"
#include "io/io.h"

#include <stdlib.h>
#include <string.h>
#include <zip.h>

static bool add_sources(file_set *files, const char *home, failure *error) {
    const char *rest = "Makefile LICENSE scripts src cases labs/gradescope";
    bool good = true;
    for (phrase name; good && take_word(&rest, &name);) {
        bool at_root = strcmp(name.text, "labs/gradescope") == 0;
        good = add_from_home(files, home, name.text, at_root ? "" : name.text, error);
    }
    return good;
}

// The grader lays a submission over the starter, so that is all of the lab that it needs.
static bool add_starters(file_set *files, const char *home, const lab *course, failure *error) {
    const char *rest = LANGUAGE_WORDS;
    identity who = {.lab = course};
    bool good = true;
    while (good && course->stages != NULL && take_word(&rest, &who.language)) {
        file_set starter = {0};
        good = add_lab_code(&starter, home, &who, false, error);
        for (const file_entry *file = starter.entries; file < starter.entries + starter.count;
             file++) {
            add_file(files, phrase_of("labs/common/%s/%s", who.language.text, file->name).text,
                     file->bytes, file->size);
        }
        add_file(files, phrase_of("labs/common/given/%s/.keep", who.language.text).text, "", 0);
        add_file(files, phrase_of("labs/%s/%s/.keep", course->name, who.language.text).text, "", 0);
        file_set_free(&starter);
    }
    return good;
}

static bool add_to_zip(zipFile zip, const file_entry *file) {
    enum { MADE_ON_UNIX = 3 << 8, REGULAR_FILE = 0100000 };
    unsigned long mode = REGULAR_FILE | (strncmp(file->bytes, "#!", 2) == 0 ? 0755 : 0644);
    zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 1980}, .external_fa = mode << 16};
    return zipOpenNewFileInZip4(zip, file->name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED,
                                Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY, NULL,
                                0, MADE_ON_UNIX, 0) == ZIP_OK &&
           zipWriteInFileInZip(zip, file->bytes, (unsigned)file->size) == ZIP_OK &&
           zipCloseFileInZip(zip) == ZIP_OK;
}

// It is made elsewhere first, so that `path` is complete or absent.
static bool write_zip(const file_set *files, const char *path, failure *error) {
    char *folder = make_temporary_folder(error);
    if (folder == NULL) {
        return false;
    }
    phrase draft = phrase_of("%s/draft.zip", folder);
    zipFile zip = zipOpen(draft.text, APPEND_STATUS_CREATE);
    bool good = zip != NULL;
    for (size_t i = 0; good && i < files->count; i++) {
        good = add_to_zip(zip, &files->entries[i]);
    }
    good = zip != NULL && zipClose(zip, NULL) == ZIP_OK && good;
    char *bytes = NULL;
    size_t size = 0;
    good = (good || FAIL(error, "cannot write the zip")) &&
           read_bytes(draft.text, &bytes, &size, error) && write_bytes(path, bytes, size, error);
    free(bytes);
    remove_tree(folder);
    free(folder);
    return good;
}

bool write_package(const char *home, const lab *course, const cJSON *settings, const char *path,
                   failure *error) {
    file_set files = {0};
    add_json(&files, "grading.json", cJSON_Duplicate(settings, true));
    bool good = add_sources(&files, home, error) && add_starters(&files, home, course, error) &&
                write_zip(&files, path, error);
    file_set_free(&files);
    return good;
}
