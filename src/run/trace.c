// The bulky part of a result: the points, and each iteration's pairs.
#include "run/registration.h"

#include <math.h>
#include <stdlib.h>

static void read_point(const void *points, size_t row, double numbers[3]) {
    icp_vector point = ((const icp_vector *)points)[row];
    numbers[0] = point.x, numbers[1] = point.y, numbers[2] = point.z;
}

cJSON *json_trace(const registration *job) {
    cJSON *trace = cJSON_CreateObject();
    for (cloud_side side = SOURCE; side < SIDES; side++) {
        const icp_cloud *cloud = &job->pair.clouds[side].used;
        json_set(trace, side_name(side),
                 json_table(cloud->points, cloud->count, cloud->dimension, read_point));
    }
    json_set(trace, "truth",
             job->truth.given ? json_pose(job->truth.pose, job->pair.dimension)
                              : cJSON_CreateNull());
    return trace;
}

// Floats have about seven digits; more would only lengthen the file.
static double seven_digits(double value) {
    if (value == 0 || !isfinite(value)) {
        return value;
    }
    double scale = pow(10, 6 - floor(log10(value)));
    return round(value * scale) / scale;
}

static void read_target(const void *pairs, size_t row, double numbers[3]) {
    numbers[0] = ((const icp_pair *)pairs)[row].target;
}

static void read_distance(const void *pairs, size_t row, double numbers[3]) {
    numbers[0] = seven_digits(((const icp_pair *)pairs)[row].distance);
}

static void read_weight(const void *pairs, size_t row, double numbers[3]) {
    numbers[0] = seven_digits(((const icp_pair *)pairs)[row].weight);
}

static char class_letter(const icp_pair *pair, bool genz) {
    if (!icp_pair_accepted(pair)) {
        return pair->trimmed ? 't' : 'f';
    }
    if (genz) {
        return pair->planar ? 'p' : 'n';
    }
    return 'a';
}

char *pair_classes(const icp_pair *pairs, size_t count, bool genz) {
    char *letters = allocate(count + 1, 1);
    for (size_t i = 0; i < count; i++) {
        letters[i] = class_letter(&pairs[i], genz);
    }
    letters[count] = '\0';
    return letters;
}

// The loop never looks beyond the threshold. A trace also shows what was turned down there.
cJSON *json_correspondences(const registration *job, const icp_state *state) {
    const prepared_cloud *clouds = job->pair.clouds;
    size_t count = clouds[SOURCE].used.count;
    icp_pair *pairs = copy_of(state->pairs, count, sizeof *pairs);
    icp_scan_find_nearest(clouds[TARGET].scan, clouds[SOURCE].scan, state->pose, INFINITY,
                          job->settings.threads, pairs);
    cJSON *columns = cJSON_CreateObject();
    json_set(columns, "target", json_table(pairs, count, 1, read_target));
    json_set(columns, "distance", json_table(pairs, count, 1, read_distance));
    json_set(columns, "weight", json_table(pairs, count, 1, read_weight));
    free(pairs);
    return columns;
}
