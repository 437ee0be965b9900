#include "io/folders.h"

#include "io/io.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

entry_kind kind_of_entry(const char *path, size_t *size) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return ENTRY_MISSING;
    }
    if (size != NULL) {
        *size = (size_t)status.st_size;
    }
    if (S_ISDIR(status.st_mode)) {
        return ENTRY_FOLDER;
    }
    return S_ISREG(status.st_mode) ? ENTRY_FILE : ENTRY_OTHER;
}

static int by_name(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static const char *next_name(DIR *folder) {
    const struct dirent *entry = readdir(folder);
    while (entry != NULL && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)) {
        entry = readdir(folder);
    }
    return entry ? entry->d_name : NULL;
}

bool list_folder(const char *path, listing *found, failure *error) {
    *found = (listing){0};
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return REFUSE(error, "%.300s: cannot read this folder: %s", path, strerror(errno));
    }
    for (const char *name = next_name(folder); name != NULL; name = next_name(folder)) {
        found->names = with_room(found->names, found->count, sizeof(char *));
        found->names[found->count++] = copy_text(name);
    }
    closedir(folder);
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

// Root's own TMPDIR may be closed to the user that a student's code runs as.
char *make_temporary_folder(failure *error) {
    const char *parent = geteuid() != 0 ? getenv("TMPDIR") : NULL;
    char path[1024];
    snprintf(path, sizeof path, "%s/icplab-XXXXXX", parent && parent[0] ? parent : "/tmp");
    return mkdtemp(path) || FAIL(error, "%s: cannot make this folder: %s", path, strerror(errno))
               ? copy_text(path)
               : NULL;
}

// By descriptor, so that neither a long path nor a link can lead anywhere else.
static void remove_entry(int parent, const char *name) {
    if (unlinkat(parent, name, 0) == 0) {
        return;
    }
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (folder != NULL) {
        fchmod(descriptor, S_IRWXU);
        for (const char *inner = next_name(folder); inner != NULL; inner = next_name(folder)) {
            remove_entry(descriptor, inner);
        }
        closedir(folder);
    }
    unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path) {
    remove_entry(AT_FDCWD, path);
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
    char *slash = strrchr(folder, '/');
    output_file file;
    bool good = true;
    if (slash != NULL && slash > folder) {
        *slash = '\0';
        good = make_folder(folder, error);
    }
    free(folder);
    if (!good || !output_open(path, &file, error)) {
        return false;
    }
    fwrite(bytes, 1, size, file.stream);
    return output_commit(&file, error);
}
