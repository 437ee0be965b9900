#include "io/channels.h"

#include "io/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Squares of larger coordinates, and sums of those, could overflow.
static const double MAX_COORDINATE = 1e100;

bool is_named(span name, const char *word) {
    static const char *const UNITS[] = {"m", "mm", "cm", "km", "ft", "s"};
    if (!starts_with(name, word)) {
        return false;
    }
    span unit = trim((span){name.begin + strlen(word), name.end});
    unit.begin += starts_with(unit, "\xC2\xA0") ? 2 : 0; // a no-break space
    bool fits = is_empty(unit) || *unit.begin == '(' || *unit.begin == '[';
    for (size_t i = 0; !fits && i < sizeof UNITS / sizeof *UNITS; i++) {
        fits = (*unit.begin == '_' || *unit.begin == '/') &&
               is_word((span){unit.begin + 1, unit.end}, UNITS[i]);
    }
    return fits;
}

channel channel_named(span name) {
    static const struct {
        const char *name;
        channel meaning;
    } NAMES[] = {{"x", X},
                 {"y", Y},
                 {"z", Z},
                 {"nx", NORMAL_X},
                 {"ny", NORMAL_Y},
                 {"nz", NORMAL_Z},
                 {"normal_x", NORMAL_X},
                 {"normal_y", NORMAL_Y},
                 {"normal_z", NORMAL_Z},
                 {"normalx", NORMAL_X},
                 {"normaly", NORMAL_Y},
                 {"normalz", NORMAL_Z},
                 {"t", TIME},
                 {"time", TIME},
                 {"timestamp", TIME},
                 {"time_stamp", TIME},
                 {"offset_time", TIME},
                 {"gps_time", TIME},
                 {"gpstime", TIME},
                 {"scalar_time", TIME},
                 {"scalar_gpstime", TIME}};
    name.begin += starts_with(name, "field.") ? strlen("field.") : 0; // as rostopic writes it
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (is_named(name, NAMES[i].name)) {
            return NAMES[i].meaning;
        }
    }
    return NO_CHANNEL;
}

void loaded_cloud_free(loaded_cloud *loaded) {
    icp_cloud_free(&loaded->cloud);
    free(loaded->normals);
    free(loaded->times);
    *loaded = (loaded_cloud){0};
}

// Returns the list as it was if it is not wanted, or if there is no room.
static void *resized(void *list, bool wanted, size_t size, bool *failed) {
    void *larger = wanted ? realloc(list, size) : NULL;
    *failed |= wanted && larger == NULL;
    prefer_large_pages(larger, size);
    return larger ? larger : list;
}

static bool resize(loaded_cloud *loaded, unsigned channels, size_t capacity, failure *error) {
    bool failed = false;
    loaded->columns = channels >> Z & 1U ? 3 : 2;
    loaded->cloud.points =
        resized(loaded->cloud.points, true, capacity * sizeof(icp_vector), &failed);
    loaded->normals = resized(loaded->normals, (channels & NORMAL_XY) == NORMAL_XY,
                              capacity * sizeof(icp_vector), &failed);
    loaded->times =
        resized(loaded->times, channels >> TIME & 1U, capacity * sizeof(double), &failed);
    return !failed || OUT_OF_MEMORY(error);
}

bool allocate_points(loaded_cloud *loaded, unsigned channels, uint64_t count, size_t bytes,
                     size_t least_bytes_per_point, failure *error) {
    if (count > ICP_MAX_POINTS) {
        return REFUSE(error, "%" PRIu64 " points are more than the limit of %d", count,
                      ICP_MAX_POINTS);
    }
    if ((double)count * (double)least_bytes_per_point > (double)bytes) {
        return REFUSE(error, "the file is cut off: it is too short for its %" PRIu64 " points",
                      count);
    }
    loaded->cloud.count = (size_t)count;
    return count == 0 || resize(loaded, channels, loaded->cloud.count, error);
}

bool append_point(loaded_cloud *loaded, unsigned channels, size_t *capacity,
                  const double at[CHANNELS], failure *error) {
    if (loaded->cloud.count == ICP_MAX_POINTS) {
        return REFUSE(error, "there are more points than the limit of %d", ICP_MAX_POINTS);
    }
    if (loaded->cloud.count == *capacity) {
        *capacity = *capacity < ICP_MAX_POINTS / 2 ? 2 * *capacity + 256 : ICP_MAX_POINTS;
        if (!resize(loaded, channels, *capacity, error)) {
            return false;
        }
    }
    store_point(loaded, loaded->cloud.count++, at);
    return true;
}

static bool is_usable(icp_vector point) {
    return fabs(point.x) <= MAX_COORDINATE && fabs(point.y) <= MAX_COORDINATE &&
           fabs(point.z) <= MAX_COORDINATE; // false for NaN too
}

static void move_point(loaded_cloud *loaded, size_t from, size_t to) {
    loaded->cloud.points[to] = loaded->cloud.points[from];
    if (loaded->normals != NULL) {
        loaded->normals[to] = loaded->normals[from];
    }
    if (loaded->times != NULL) {
        loaded->times[to] = loaded->times[from];
    }
}

// A column of dates or words is called time too, and holds no number at all.
static void forget_empty_times(loaded_cloud *loaded) {
    size_t i = 0;
    while (loaded->times != NULL && i < loaded->cloud.count && isnan(loaded->times[i])) {
        i++;
    }
    if (i == loaded->cloud.count) {
        free(loaded->times);
        loaded->times = NULL;
    }
}

void finish_cloud(loaded_cloud *loaded) {
    icp_cloud *cloud = &loaded->cloud;
    size_t kept = 0;
    bool flat = true;
    for (size_t i = 0; i < cloud->count; i++) {
        if (is_usable(cloud->points[i])) {
            flat = flat && cloud->points[i].z == 0;
            if (kept < i) {
                move_point(loaded, i, kept);
            }
            kept++;
        }
    }
    loaded->dropped = cloud->count - kept;
    cloud->count = kept;
    cloud->dimension = flat ? 2 : 3;
    forget_empty_times(loaded);
}
