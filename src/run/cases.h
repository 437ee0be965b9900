// Case files: parameters, a scene, a lesson and a remedy.
#ifndef RUN_CASES_H
#define RUN_CASES_H

#include "run/parameters.h"
#include "scene/scene.h"

// Loads and checks a canned case by its name, or else a file. The caller deletes `*file` either
// way.
bool load_case(const char *name, cJSON **file, failure *error);

// All of a case but its scene.
cJSON *describe_case(const char *name, const cJSON *file);

// The parameters of `icp` in force: the defaults, the case, its remedy if asked for, the request.
// `*case_file` is NULL without a case. The caller deletes both objects either way.
bool merge_parameters(const request *asked, cJSON **parameters, cJSON **case_file, failure *error);

// The caller frees world->surfaces either way.
bool read_scene(const cJSON *description, scene *world, failure *error);

#endif
