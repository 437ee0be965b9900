// Output that is complete or absent.
#include "io/interrupts.h"
#include "io/io.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void release(output_file *file) {
    watch_temporary(file->temporary_path, false);
    free(file->path);
    free(file->temporary_path);
    *file = (output_file){0};
}

static void report_write_error(const char *path, bool bad_input, failure *error) {
    failure_set(error, bad_input, "%.300s: cannot write: %s", path, strerror(errno));
}

static FILE *create_temporary(output_file *file) {
    enum { MOST_ATTEMPTS = 10000 };
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".icplab-%ld-%d.tmp", process_number(), attempt);
        char *candidate = path_beside(file->path, name);
        FILE *stream = candidate == NULL ? NULL : create_replacement(candidate, file->path);
        if (stream != NULL) {
            file->temporary_path = candidate;
            return stream;
        }
        free(candidate);
        if (errno != EEXIST) {
            break;
        }
    }
    return NULL;
}

bool output_open(const char *path, output_file *file, failure *error) {
    *file = (output_file){0};
    if (path[0] == '\0') {
        return REFUSE(error, "the name of the output file is empty");
    }
    path_kind kind = kind_of_path(path);
    if (kind == PATH_FOLDER) {
        return REFUSE(error, "%.300s: this is a folder, not a file", path);
    }
    file->path = kind == PATH_STREAM ? copy_text(path) : follow_links(path);
    if (file->path != NULL) {
        file->stream = kind == PATH_STREAM ? open_stream_for_writing(path) : create_temporary(file);
    }
    if (file->stream == NULL) {
        report_write_error(path, errno != ENOMEM && errno != ENOSPC, error);
        release(file);
        return false;
    }
    watch_temporary(file->temporary_path, true);
    return true;
}

bool output_commit(output_file *file, failure *error) {
    bool written = !ferror(file->stream);
    written = fclose(file->stream) == 0 && written;
    file->stream = NULL;
    if (written && (!file->temporary_path || replace_file(file->temporary_path, file->path))) {
        release(file);
        return true;
    }
    report_write_error(file->path, false, error);
    output_discard(file);
    return false;
}

void output_discard(output_file *file) {
    if (file->stream != NULL) {
        fclose(file->stream);
    }
    if (file->temporary_path != NULL) {
        remove(file->temporary_path);
    }
    release(file);
}

bool output_finish(output_file *file, bool written, failure *error) {
    if (!written) {
        output_discard(file);
    }
    return written && output_commit(file, error);
}

bool check_writable(const char *path, failure *error) {
    output_file file;
    if (kind_of_path(path) == PATH_STREAM) {
        return true; // opening and closing a pipe would end it
    }
    bool good = output_open(path, &file, error);
    output_discard(&file);
    return good;
}
