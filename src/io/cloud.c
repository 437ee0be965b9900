// What all readers have in common: from a path to bytes, and from their points to usable ones.
#include "io/formats.h"
#include "io/input.h"

#include <stdlib.h>

static bool read_points(const char *path, loaded_cloud *loaded, failure *error) {
    input_file file;
    if (!input_open(path, &file, error)) {
        return false;
    }
    char *inflated = NULL;
    size_t size = 0;
    bool read = is_gzip(file.bytes)
                    ? inflate_gzip(file.bytes, &inflated, &size, error) &&
                          read_any_format(path, (span){inflated, inflated + size}, loaded, error)
                    : read_any_format(path, file.bytes, loaded, error);
    free(inflated);
    input_close(&file);
    return read;
}

bool read_cloud(const char *path, loaded_cloud *loaded, failure *error) {
    *loaded = (loaded_cloud){0};
    if (read_points(path, loaded, error)) {
        finish_cloud(loaded);
        if (loaded->cloud.count > 0) {
            return true;
        }
        failure_set(error, true, "the file has no points%s",
                    loaded->dropped > 0 ? " with finite coordinates" : "");
    }
    loaded_cloud_free(loaded);
    failure_add_context(error, path);
    return false;
}
