// Lays the parameters over a preset, and writes the preset's other values into the parameters.
#include "core/algebra.h"
#include "run/odometry_job.h"

#include <stddef.h>

#define INDOOR_RANGE 6.0 // metres, within which most of a scan lies indoors

static icp_surroundings choose_surroundings(cJSON *parameters, const icp_cloud *scan) {
    if (json_is_word(parameters, "configuration", "auto")) {
        size_t near = 0;
        size_t returns = 0;
        for (size_t i = 0; i < scan->count; i++) {
            returns += length(scan->points[i]) > 0;
            near += length(scan->points[i]) > 0 && length(scan->points[i]) < INDOOR_RANGE;
        }
        json_set_text(parameters, "configuration", 2 * near > returns ? "corridor" : "outdoor");
    }
    return (icp_surroundings)word_index(SURROUNDINGS_WORDS, json_text(parameters, "configuration"));
}

static void settle_number(cJSON *parameters, const char *key, double *setting) {
    *setting = json_number(parameters, key, *setting);
    json_set_number(parameters, key, *setting);
}

static void settle_whole(cJSON *parameters, const char *key, int *setting) {
    double number = *setting;
    settle_number(parameters, key, &number);
    *setting = (int)number;
}

static void settle_flag(cJSON *parameters, const char *key, bool *setting) {
    *setting = json_get(parameters, key) ? json_flag(parameters, key) : *setting;
    json_set(parameters, key, cJSON_CreateBool(*setting));
}

// The key's one word stands for this value.
static void settle_number_or_word(cJSON *parameters, const char *key, double meaning,
                                  double *setting) {
    *setting = json_text(parameters, key) ? meaning : json_number(parameters, key, *setting);
    json_set(parameters, key,
             *setting == meaning ? cJSON_CreateString(find_field(odometry_parameters, key)->words)
                                 : cJSON_CreateNumber(*setting));
}

static void settle_registration(cJSON *parameters, icp_settings *settings) {
    settle_number(parameters, "planarity_threshold", &settings->planarity_threshold);
    settle_number_or_word(parameters, "alpha", -1, &settings->alpha);
    settle_number(parameters, "remap_threshold", &settings->remap_threshold);
    settle_number(parameters, "prior", &settings->prior);
    settle_whole(parameters, "max_iterations", &settings->max_iterations);
    if (json_get(parameters, "degeneracy") == NULL) {
        json_set_text(parameters, "degeneracy",
                      word_at(DEGENERACY_WORDS, (int)settings->degeneracy).text);
    }
    settings->degeneracy =
        (icp_degeneracy)word_index(DEGENERACY_WORDS, json_text(parameters, "degeneracy"));
    settings->threads = (int)json_number(parameters, "threads", 0);
}

bool choose_odometry_settings(odometry_job *job, const icp_cloud *first_scan, failure *error) {
    cJSON *parameters = job->parameters;
    icp_odometry_settings *settings = &job->settings;
    *settings =
        icp_odometry_preset((icp_preset)word_index(PRESET_WORDS, json_text(parameters, "preset")),
                            first_scan->dimension, choose_surroundings(parameters, first_scan));
    settle_flag(parameters, "deskew", &settings->deskew);
    settle_number(parameters, "min_range", &settings->min_range);
    settle_number(parameters, "max_range", &settings->max_range);
    settle_number_or_word(parameters, "voxel", 0, &settings->voxel);
    settle_whole(parameters, "points_per_voxel", &settings->points_per_voxel);
    settle_number(parameters, "spacing", &settings->spacing);
    settle_whole(parameters, "averaged", &settings->averaged);
    settle_number(parameters, "source_voxel", &settings->source_voxel);
    settle_whole(parameters, "source_points", &settings->source_points);
    settle_number(parameters, "map_fineness", &settings->map_fineness);
    settle_whole(parameters, "neighbors", &settings->neighbors);
    settle_flag(parameters, "recover", &settings->recover);
    settle_registration(parameters, &settings->registration);
    if (settings->voxel == 0 && icp_needs_source_normals(&settings->registration)) {
        return REFUSE(error, "voxel: the presets gicp and vgicp need a size");
    }
    return settings->min_range < settings->max_range ||
           REFUSE(error, "min_range (%g) must be below max_range (%g)", settings->min_range,
                  settings->max_range);
}
