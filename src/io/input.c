#include "io/input.h"

#include "io/io.h"
#include "io/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A pipe has no size to check beforehand, and may never end.
static const size_t MAX_PIPED_BYTES = (size_t)1 << 31;

static bool open_for_reading(const char *path, FILE **stream, failure *error) {
    if (kind_of_path(path) == PATH_FOLDER) {
        return REFUSE(error, "this is a folder, not a file");
    }
    *stream = fopen(path, "rb");
    return *stream != NULL || REFUSE(error, "cannot read: %s", strerror(errno));
}

// Leaves a NUL after the bytes. The caller frees file->copy, also after a failure.
static bool copy_stream(FILE *stream, size_t limit, input_file *file, failure *error) {
    size_t size = 0;
    size_t capacity = 0;
    do {
        size_t step = capacity + 4096;
        capacity += step <= limit - capacity ? step : limit - capacity + 1;
        char *grown = realloc(file->copy, capacity + 1);
        if (grown == NULL) {
            return OUT_OF_MEMORY(error);
        }
        file->copy = grown;
        size += fread(grown + size, 1, capacity - size, stream);
    } while (size == capacity && size <= limit);
    if (ferror(stream)) {
        return REFUSE(error, "cannot read: %s", strerror(errno));
    }
    file->copy[size] = '\0';
    file->bytes = (span){file->copy, file->copy + size};
    return size <= limit || REFUSE(error, "the file is larger than the limit of %zu bytes", limit);
}

bool input_open(const char *path, input_file *file, failure *error) {
    *file = (input_file){0};
    FILE *stream = NULL;
    if (!open_for_reading(path, &stream, error)) {
        return false;
    }
    size_t size = 0;
    const char *mapped = map_file(stream, &size);
    if (mapped != NULL) {
        file->bytes = (span){mapped, mapped + size};
    }
    bool opened = mapped != NULL || copy_stream(stream, MAX_PIPED_BYTES, file, error);
    fclose(stream);
    if (!opened) {
        free(file->copy);
    }
    return opened;
}

void input_close(input_file *file) {
    if (file->copy == NULL) {
        unmap_file(file->bytes.begin, span_length(file->bytes));
    }
    free(file->copy);
}

bool read_text(const char *path, size_t limit, char **text, failure *error) {
    bool piped = strcmp(path, "-") == 0;
    FILE *stream = piped ? stdin : NULL;
    input_file file = {0};
    bool read = (piped || open_for_reading(path, &stream, error)) &&
                copy_stream(stream, limit, &file, error) && check_is_text(file.bytes, error);
    if (!piped && stream != NULL) {
        fclose(stream);
    }
    if (!read) {
        free(file.copy);
        failure_add_context(error, piped ? "standard input" : path);
    }
    *text = read ? file.copy : NULL;
    return read;
}
