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

// A case that is kept from run to run. Without a case both members are NULL.
typedef struct {
    char *name;
    cJSON *file;
} loaded_case;

void forget_case(loaded_case *lesson);

// The parameters of `icp` in force: the defaults, the case, its remedy if asked for, the request.
// The case is loaded unless `lesson` holds it already. The caller deletes `*parameters` either way.
bool merge_parameters(const request *asked, cJSON **parameters, loaded_case *lesson,
                      failure *error);

// The request as one object that means the same. The caller deletes it either way.
bool flatten_request(const request *asked, cJSON **object, failure *error);

// The caller frees world->surfaces either way.
bool read_scene(const cJSON *description, scene *world, failure *error);

#endif
