// Picks the reader for a cloud file, and does what all readers have in common.
#include "io/formats.h"
#include "io/input.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *extension;
    const char *signature; // how such a file starts, in lower case, if it has a fixed start
    cloud_reader *read;
} cloud_format;

static const cloud_format FORMATS[] = {
    {".ply", "ply", read_ply},      {".vtk", "# vtk datafile", read_vtk},
    {".bin", NULL, read_kitti},     {".csv", NULL, read_delimited},
    {".tsv", NULL, read_delimited}, {".txt", NULL, read_delimited},
    {".xyz", NULL, read_delimited}, {".pts", NULL, read_delimited},
};
enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

// Squares of larger coordinates, and sums of those, could overflow.
static const double MAX_COORDINATE = 1e100;

static bool resize(icp_cloud *cloud, size_t capacity, failure *error) {
    icp_vector *points = realloc(cloud->points, capacity * sizeof *points);
    if (points == NULL) {
        return OUT_OF_MEMORY(error);
    }
    cloud->points = points;
    return true;
}

bool allocate_points(icp_cloud *cloud, uint64_t count, size_t bytes, size_t least_bytes_per_point,
                     failure *error) {
    if (count > ICP_MAX_POINTS) {
        return REFUSE(error, "%" PRIu64 " points are more than the limit of %d", count,
                      ICP_MAX_POINTS);
    }
    if (count * least_bytes_per_point > bytes) {
        return REFUSE(error, "the file is cut off: it is too short for its %" PRIu64 " points",
                      count);
    }
    cloud->count = (size_t)count;
    return count == 0 || resize(cloud, cloud->count, error);
}

bool append_point(icp_cloud *cloud, size_t *capacity, icp_vector point, failure *error) {
    if (cloud->count == ICP_MAX_POINTS) {
        return REFUSE(error, "there are more points than the limit of %d", ICP_MAX_POINTS);
    }
    if (cloud->count == *capacity) {
        *capacity = *capacity < ICP_MAX_POINTS / 2 ? 2 * *capacity + 256 : ICP_MAX_POINTS;
        if (!resize(cloud, *capacity, error)) {
            return false;
        }
    }
    cloud->points[cloud->count++] = point;
    return true;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && is_word(span_of(dot), extension);
}

static bool is_usable(icp_vector point) {
    return fabs(point.x) <= MAX_COORDINATE && fabs(point.y) <= MAX_COORDINATE &&
           fabs(point.z) <= MAX_COORDINATE; // false for NaN too
}

void finish_cloud(loaded_cloud *loaded) {
    icp_cloud *cloud = &loaded->cloud;
    size_t kept = 0;
    bool flat = true;
    for (size_t i = 0; i < cloud->count; i++) {
        icp_vector point = cloud->points[i];
        if (is_usable(point)) {
            cloud->points[kept++] = point;
            flat = flat && point.z == 0;
        }
    }
    loaded->dropped = cloud->count - kept;
    cloud->count = kept;
    cloud->dimension = flat ? 2 : 3;
}

static bool find_format(const char *path, const cloud_format **format, failure *error) {

    char known[128] = "";
    for (int i = 0; i < FORMAT_COUNT; i++) {
        if (has_extension(path, FORMATS[i].extension)) {
            *format = &FORMATS[i];
            return true;
        }
        size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, " %s", FORMATS[i].extension);
    }
    return REFUSE(error, "unknown cloud format; the supported extensions are%s", known);
}

// A file that says what it is gets that reader, even under another format's extension.
static cloud_reader *choose_reader(span file, const cloud_format *by_extension) {
    for (int i = 0; i < FORMAT_COUNT; i++) {
        const char *signature = FORMATS[i].signature;
        if (signature != NULL && starts_with(file, signature) &&
            span_length(file) > strlen(signature) &&
            (unsigned char)file.begin[strlen(signature)] <= ' ') {
            return FORMATS[i].read;
        }
    }
    return by_extension->read;
}

static bool read_points(const char *path, loaded_cloud *loaded, failure *error) {
    input_file file;
    if (!input_open(path, &file, error)) {
        return false;
    }
    const cloud_format *format = NULL;
    bool read = find_format(path, &format, error) &&
                (!is_empty(file.bytes) || REFUSE(error, "the file is empty")) &&
                choose_reader(file.bytes, format)(file.bytes, loaded, error);
    input_close(&file);
    return read;
}

bool read_cloud(const char *path, loaded_cloud *loaded, failure *error) {
    *loaded = (loaded_cloud){.columns = 3};
    if (read_points(path, loaded, error)) {
        finish_cloud(loaded);
        if (loaded->cloud.count > 0) {
            return true;
        }
        failure_set(error, true, "the file has no points%s",
                    loaded->dropped > 0 ? " with finite coordinates" : "");
    }
    free(loaded->cloud.points);
    *loaded = (loaded_cloud){0};
    failure_add_context(error, path);
    return false;
}
