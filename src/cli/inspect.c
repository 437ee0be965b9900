// experiment inspect: what a point-cloud file holds.
#include "cli/commands.h"
#include "run/registration.h"

#include <math.h>

static cJSON *time_range(const loaded_cloud *loaded) {
    double range[] = {NAN, NAN};
    for (size_t i = 0; i < loaded->cloud.count; i++) {
        range[0] = loaded->times[i] < range[0] || isnan(range[0]) ? loaded->times[i] : range[0];
        range[1] = loaded->times[i] > range[1] || isnan(range[1]) ? loaded->times[i] : range[1];
    }
    return cJSON_CreateDoubleArray(range, 2);
}

static cJSON *describe_cloud(const loaded_cloud *loaded) {
    const icp_cloud *cloud = &loaded->cloud;
    icp_box box = icp_cloud_box(cloud);
    cJSON *document = cJSON_CreateObject();
    json_set_number(document, "schema", 1);
    json_set_count(document, "points", cloud->count);
    json_set_count(document, "dropped", loaded->dropped);
    json_set_number(document, "dimension", cloud->dimension);
    json_set(document, "centroid", json_vector(icp_cloud_centroid(cloud), loaded->columns));
    json_set(document, "min", json_vector(box.low, loaded->columns));
    json_set(document, "max", json_vector(box.high, loaded->columns));
    json_set(document, "normals", cJSON_CreateBool(loaded->normals != NULL));
    json_set(document, "times", loaded->times ? time_range(loaded) : cJSON_CreateNull());
    return document;
}

bool run_inspect(const invocation *call, answer *reply, failure *error) {
    cJSON *parameters = NULL;
    loaded_cloud loaded = {0};
    double started = clock_milliseconds();
    bool good = read_own_parameters(call, &parameters, error) &&
                read_cloud(json_text(parameters, "file"), &loaded, error);
    double milliseconds = clock_milliseconds() - started;
    if (good) {
        reply->document = describe_cloud(&loaded);
    }
    if (good && json_flag(parameters, "timing")) {
        json_set_number(cJSON_AddObjectToObject(reply->document, "timing_ms"), "read",
                        milliseconds);
    }
    loaded_cloud_free(&loaded);
    cJSON_Delete(parameters);
    return good;
}
