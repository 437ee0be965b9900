#include "grade/grade.h"
#include "io/io.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 1000, MOST_BYTES = 32 << 20, LONGEST_PATH = 900 };

const file_entry *find_file(const file_set *files, const char *name) {
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->entries[i].name, name) == 0) {
            return &files->entries[i];
        }
    }
    return NULL;
}

void add_file(file_set *files, const char *name, const char *bytes, size_t size) {
    char *copy = memcpy(allocate_zeroed(size + 1, 1), bytes, size);
    file_entry *entry = (file_entry *)find_file(files, name);
    if (entry == NULL) {
        files->entries = with_room(files->entries, files->count, sizeof *entry);
        entry = &files->entries[files->count++];
        *entry = (file_entry){copy_text(name), NULL, 0};
    }
    free(entry->bytes);
    files->size += size - entry->size;
    entry->bytes = copy;
    entry->size = size;
}

void add_json(file_set *files, const char *name, cJSON *document) {
    char *text = json_print(document);
    size_t size = strlen(text);
    text[size] = '\n';
    add_file(files, name, text, size + 1);
    cJSON_free(text);
    cJSON_Delete(document);
}

// A virtual environment of Python can have any name, and thousands of files.
static bool is_left_out(const char *path, const char *name) {
    return name[0] == '.' || word_index("build feedback venv __pycache__ __MACOSX", name) >= 0 ||
           kind_of_entry(phrase_of("%s/%s/pyvenv.cfg", path, name).text, NULL) == ENTRY_FILE;
}

static bool add_folder(file_set *files, const char *path, const char *name, failure *error) {
    listing found;
    bool good = list_folder(path, &found, error);
    for (size_t i = 0; good && i < found.count; i++) {
        const char *inner = found.names[i];
        if (!is_left_out(path, inner)) {
            good = add_from_disk(files, phrase_of("%s/%s", path, inner).text,
                                 phrase_of("%s%s%s", name, name[0] ? "/" : "", inner).text, error);
        }
    }
    listing_free(&found);
    return good;
}

bool add_from_disk(file_set *files, const char *path, const char *name, failure *error) {
    size_t size = 0;
    entry_kind kind = kind_of_entry(path, &size);
    if (kind == ENTRY_OTHER) {
        return true;
    }
    if (files->count >= MOST_FILES || files->size + size > MOST_BYTES ||
        strlen(path) > LONGEST_PATH) {
        return REFUSE(error,
                      "the folder is over the limit of %d files, %d MB, or paths of %d characters",
                      MOST_FILES, MOST_BYTES >> 20, LONGEST_PATH);
    }
    if (kind == ENTRY_FOLDER) {
        return add_folder(files, path, name, error);
    }
    char *bytes = NULL;
    bool good = read_bytes(path, &bytes, &size, error);
    if (good) {
        add_file(files, name, bytes, size);
    }
    free(bytes);
    return good;
}

bool write_files(const file_set *files, const char *folder, failure *error) {
    bool good = true;
    for (const file_entry *entry = files->entries; good && entry < files->entries + files->count;
         entry++) {
        good = write_bytes(phrase_of("%s/%s", folder, entry->name).text, entry->bytes, entry->size,
                           error);
    }
    return good;
}

void file_set_free(file_set *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->entries[i].name);
        free(files->entries[i].bytes);
    }
    free(files->entries);
    *files = (file_set){0};
}
