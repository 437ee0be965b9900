// The bulky part of a result: the points, and each iteration's pairs.
#include "run/registration.h"

#include <math.h>
#include <string.h>

static void read_point(const void *points, size_t row, double numbers[3]) {
    icp_vector point = ((const icp_vector *)points)[row];
    numbers[0] = point.x, numbers[1] = point.y, numbers[2] = point.z;
}

cJSON *json_points(const icp_cloud *cloud) {
    return json_table(cloud->points, cloud->count, cloud->dimension, read_point);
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

static void add_classes(cJSON *entry, const icp_pair *pairs, size_t count, bool genz) {
    char *letters = cJSON_malloc(count + 1);
    for (size_t i = 0; i < count; i++) {
        letters[i] = class_letter(&pairs[i], genz);
    }
    letters[count] = '\0';
    json_set_text(entry, "classes", letters);
    cJSON_free(letters);
}

void add_pairs(cJSON *entry, const registration *job, const icp_state *state) {
    size_t count = job->clouds[SOURCE].used.count;
    add_classes(entry, state->pairs, count, job->settings.method == ICP_GENZ);
    if (!json_flag(job->parameters, "trace")) {
        return;
    }
    // The loop never looks beyond the threshold. A trace also shows what was turned down there.
    icp_pair *pairs =
        memcpy(cJSON_malloc(count * sizeof *pairs), state->pairs, count * sizeof *pairs);
    icp_scan_find_nearest(job->clouds[TARGET].scan, job->clouds[SOURCE].scan, state->pose, INFINITY,
                          job->settings.threads, pairs);
    cJSON *columns = cJSON_AddObjectToObject(entry, "correspondences");
    json_set(columns, "target", json_table(pairs, count, 1, read_target));
    json_set(columns, "distance", json_table(pairs, count, 1, read_distance));
    json_set(columns, "weight", json_table(pairs, count, 1, read_weight));
    cJSON_free(pairs);
}
