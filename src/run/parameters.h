// The parameters of each command, and how the user's settings are laid over the defaults.
#ifndef RUN_PARAMETERS_H
#define RUN_PARAMETERS_H

#include "run/fields.h"

// Words are in the order of the core's enumerations.
#define METHOD_WORDS "point_to_point point_to_plane symmetric gicp vgicp genz"
#define KERNEL_WORDS "none huber cauchy geman_mcclure tukey"
#define DEGENERACY_WORDS "none remap xicp"
#define AXIS_WORDS "x y z roll pitch yaw"

extern const field icp_parameters[], cases_parameters[], inspect_parameters[];

// What the user asked for. Later settings win: first `object`, then each assignment.
typedef struct {
    const cJSON *object;            // may be NULL
    const char *const *assignments; // "key=value"; dots in a key reach into objects
    size_t assignment_count;
} request;

// A new object with every key of the table, in its order: the default, or else null.
cJSON *default_parameters(const field *table);

// Lays the request over `parameters`, and checks the outcome.
bool apply_request(const request *asked, const field *table, cJSON *parameters, failure *error);

#endif
