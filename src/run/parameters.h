// The parameters of each command, and how the user's settings are laid over the defaults.
#ifndef RUN_PARAMETERS_H
#define RUN_PARAMETERS_H

#include "run/fields.h"

// Words are in the order of the core's enumerations.
#define METHOD_WORDS ICP_METHOD_NAMES
#define KERNEL_WORDS "none huber cauchy geman_mcclure tukey"
#define DEGENERACY_WORDS "none remap xicp snap"
#define AXIS_WORDS "x y z roll pitch yaw"

#define LANGUAGE_WORDS "c python other" // of a lab

extern const field icp_parameters[], odometry_parameters[], simulate_parameters[],
    evaluate_parameters[];

enum { MAX_ASSIGNMENTS = 256 };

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

// The last value that is given for this key of the table, or NULL. The caller deletes it.
cJSON *requested_value(const request *asked, const field *table, const char *key);

// The request of a command that takes the parameters of another beside its own.
typedef struct {
    cJSON *own; // with its defaults, and checked
    request rest;
    cJSON *rest_object;
    const char *rest_assignments[MAX_ASSIGNMENTS];
} divided_request;

// Call divided_request_free afterwards, whatever this returns.
bool divide_request(const request *asked, const field *own, const field *other,
                    divided_request *divided, failure *error);
void divided_request_free(divided_request *divided);

#endif
