// Case files: parameters, a scene, a lesson and a remedy.
#ifndef RUN_CASES_H
#define RUN_CASES_H

#include "run/parameters.h"
#include "scene/route.h"
#include "scene/scene.h"

// Loads and checks a canned case by its name, or else a file. The caller deletes `*file` either
// way.
bool load_case(const char *name, cJSON **file, failure *error);

// A case with a path is a sequence, for `odometry` and `simulate`. The others are for `icp`.
typedef enum { PAIR_CASE, SEQUENCE_CASE } case_kind;
case_kind kind_of_case(const cJSON *file);

// Like load_case, but refuses the other kind and names the command for it.
bool load_case_of_kind(const char *name, case_kind kind, cJSON **file, failure *error);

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

// The same for a command that takes a sequence: the defaults of its table, those parameters of the
// case that the table has, the case's remedy if `remedy` is true, the request.
bool merge_sequence_parameters(const request *asked, const field *table, cJSON **parameters,
                               failure *error);

// The request as one object that means the same. The caller deletes it either way.
bool flatten_request(const request *asked, cJSON **object, failure *error);

// scene_input.c: the caller frees world->surfaces either way.
bool read_scene(const cJSON *description, scene *world, failure *error);
// The same in two steps, since a path needs the dimension, and repeated shapes need the path.
bool read_scene_dimension(const cJSON *description, scene *world, failure *error);
bool read_scene_along(const cJSON *description, const route *path, uint64_t seed, scene *world,
                      failure *error);

typedef struct {
    double distance, turn; // shares of each
    double veer;           // radians per unit of distance
} wheel_errors;

typedef struct {
    scene world;
    route path;
    bool has_wheels;
    wheel_errors wheels;
} sequence_case;

// path_input.c: call sequence_case_free afterwards, whatever this returns.
bool read_sequence(const cJSON *file, uint64_t seed, sequence_case *plan, failure *error);
void sequence_case_free(sequence_case *plan);

#endif
