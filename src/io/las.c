// LAS 1.0 to 1.4: a fixed header, and records that begin with x, y and z as scaled whole numbers.
#include "io/formats.h"
#include "io/records.h"

#include <math.h>

// Places in the header.
enum {
    MAJOR = 24,
    MINOR = 25,
    HEADER_SIZE = 94,
    DATA_START = 96,
    POINT_FORMAT = 104,
    RECORD_SIZE = 105,
    OLD_COUNT = 107,
    SCALES = 131,
    OFFSETS = 155,
    OLD_HEADER_END = 227,
    WAVEFORMS = 227,
    EXTENDED_RECORDS = 235,
    COUNT = 247,
    COMPRESSED = 0xC0
};

// By point format: the least size of a record, and where its GPS time is.
static const struct {
    size_t size, time;
} RECORDS[] = {{20, 0},  {28, 20}, {26, 0},  {34, 20}, {57, 20}, {63, 20},
               {30, 22}, {36, 22}, {38, 22}, {59, 22}, {67, 22}};

static const scalar_type DOUBLE = {SCALAR_FLOAT, 8, false};

static size_t whole_at(span file, size_t place, size_t size) {
    return (size_t)fmin(
        decode_scalar(file.begin + place, (scalar_type){SCALAR_UNSIGNED, size, false}), 1e18);
}

static icp_vector vector_at(span file, size_t place) {
    const char *bytes = file.begin + place;
    return (icp_vector){decode_scalar(bytes, DOUBLE), decode_scalar(bytes + 8, DOUBLE),
                        decode_scalar(bytes + 16, DOUBLE)};
}

static bool check_header(span file, failure *error) {
    if (!starts_with(file, "lasf")) {
        return REFUSE(error, "not a LAS file: it does not begin with LASF");
    }
    if (span_length(file) < OLD_HEADER_END) {
        return REFUSE(error, "the file is cut off inside its header");
    }
    size_t format = whole_at(file, POINT_FORMAT, 1);
    icp_vector scale = vector_at(file, SCALES);
    if (format & COMPRESSED) {
        return REFUSE(error, "this is LAZ, a compressed LAS. Unpack it with `pdal translate IN.laz "
                             "OUT.las --writers.las.forward=all`");
    }
    if (whole_at(file, MAJOR, 1) != 1 || whole_at(file, MINOR, 1) > 4 ||
        format >= sizeof RECORDS / sizeof *RECORDS) {
        return REFUSE(
            error,
            "this is LAS %zu.%zu with point format %zu; 1.0 to 1.4 with formats 0 to 10 are read",
            whole_at(file, MAJOR, 1), whole_at(file, MINOR, 1), format);
    }
    if (whole_at(file, RECORD_SIZE, 2) < RECORDS[format].size ||
        whole_at(file, HEADER_SIZE, 2) < OLD_HEADER_END ||
        whole_at(file, DATA_START, 4) < whole_at(file, HEADER_SIZE, 2) ||
        !isnormal(scale.x * scale.y * scale.z)) {
        return REFUSE(error, "the header is damaged: its sizes or its scales are impossible");
    }
    return whole_at(file, DATA_START, 4) <= span_length(file) ||
           REFUSE(error, "the file is cut off before its points");
}

// From version 1.3 on, other data may follow the points.
static size_t end_of_points(span file) {
    size_t end = span_length(file);
    for (size_t place = WAVEFORMS;
         place <= EXTENDED_RECORDS && place + 8 <= whole_at(file, HEADER_SIZE, 2) &&
         whole_at(file, MINOR, 1) >= 3;
         place += 8) {
        size_t start = whole_at(file, place, 8);
        end = start >= whole_at(file, DATA_START, 4) && start < end ? start : end;
    }
    return end;
}

bool read_las(span file, loaded_cloud *loaded, failure *error) {
    if (!check_header(file, error)) {
        return false;
    }
    bool has_long_count = whole_at(file, MINOR, 1) == 4 &&
                          whole_at(file, HEADER_SIZE, 2) >= COUNT + 8 &&
                          whole_at(file, COUNT, 8) > 0;
    size_t count = has_long_count ? whole_at(file, COUNT, 8) : whole_at(file, OLD_COUNT, 4);
    size_t size = whole_at(file, RECORD_SIZE, 2);
    size_t time = RECORDS[whole_at(file, POINT_FORMAT, 1)].time;
    point_layout layout = uniform_layout((scalar_type){SCALAR_SIGNED, 4, false}, 3, 4, size);
    layout.at[TIME] = time ? (column){DOUBLE, time, size} : layout.at[TIME];
    if (!read_points_at((span){file.begin + whole_at(file, DATA_START, 4), file.end}, &layout,
                        count, size, loaded, error)) {
        return false;
    }
    const char *after = file.begin + whole_at(file, DATA_START, 4) + count * size;
    const char *end = file.begin + end_of_points(file);
    if (after + size <= end && !check_nothing_follows((span){after, end}, error)) {
        return false;
    }
    icp_vector scale = vector_at(file, SCALES);
    icp_vector offset = vector_at(file, OFFSETS);
    for (size_t i = 0; i < count; i++) {
        icp_vector *point = &loaded->cloud.points[i];
        *point = (icp_vector){point->x * scale.x + offset.x, point->y * scale.y + offset.y,
                              point->z * scale.z + offset.z};
    }
    return true;
}
