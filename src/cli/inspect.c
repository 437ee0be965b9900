// experiment inspect: what a point-cloud file holds.
#include "cli/commands.h"
#include "run/registration.h"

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
    return document;
}

bool run_inspect(const invocation *call, answer *reply, failure *error) {
    cJSON *parameters = NULL;
    loaded_cloud loaded = {0};
    bool good = read_own_parameters(call, &parameters, error) &&
                read_cloud(json_text(parameters, "file"), &loaded, error);
    if (good) {
        reply->document = describe_cloud(&loaded);
    }
    icp_cloud_free(&loaded.cloud);
    cJSON_Delete(parameters);
    return good;
}
