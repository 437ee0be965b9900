#include "io/folders.h"

#include "io/io.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool file_exists(const char *path) {
    return kind_of_path(path) != PATH_MISSING;
}

static bool make_one_folder(const char *path) {
    if (kind_of_path(path) == PATH_FOLDER || create_folder(path)) {
        return true;
    }
    return errno == EEXIST && kind_of_path(path) == PATH_FOLDER; // another process was quicker
}

bool make_folder(const char *path, failure *error) {
    char *parent = copy_text(path);
    bool made = true;
    bool is_shared = is_separator(path[0]) && is_separator(path[1]); // \\server is no folder
    for (size_t i = 0; made && path[i] != '\0'; i++) {
        if (i > 0 && is_separator(path[i])) {
            parent[i] = '\0';
            made = make_one_folder(parent) || is_shared;
            parent[i] = path[i];
        }
    }
    free(parent);
    if (made && make_one_folder(path)) {
        return true;
    }
    return REFUSE(error, "%.300s: cannot make this folder: %s", path,
                  errno == EEXIST ? "a file is in the way" : strerror(errno));
}

static int by_name(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static void add_name(void *context, const char *name) {
    listing *found = context;
    found->names = with_room(found->names, found->count, sizeof(char *));
    found->names[found->count++] = copy_text(name);
}

bool list_folder(const char *path, listing *found, failure *error) {
    *found = (listing){0};
    if (!visit_folder(path, add_name, found)) {
        return REFUSE(error, "%.300s: cannot read this folder: %s", path, strerror(errno));
    }
    if (found->count > 0) {
        qsort(found->names, found->count, sizeof(char *), by_name);
    }
    return true;
}

void listing_free(listing *found) {
    for (size_t i = 0; i < found->count; i++) {
        free(found->names[i]);
    }
    free(found->names);
}

bool read_bytes(const char *path, char **bytes, size_t *size, failure *error) {
    FILE *file = kind_of_entry(path, size) == ENTRY_FILE ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return REFUSE(error, "%.300s: cannot read this file", path);
    }
    *bytes = allocate_zeroed(*size + 1, 1);
    *size = fread(*bytes, 1, *size, file);
    fclose(file);
    return true;
}

bool write_bytes(const char *path, const char *bytes, size_t size, failure *error) {
    char *folder = copy_text(path);
    size_t folder_length = (size_t)(last_part_of(path) - path);
    output_file file;
    bool good = true;
    if (folder_length > 1) {
        folder[folder_length - 1] = '\0';
        good = make_folder(folder, error);
    }
    free(folder);
    if (!good || !output_open(path, &file, error)) {
        return false;
    }
    fwrite(bytes, 1, size, file.stream);
    return output_commit(&file, error);
}
