// Many registrations that differ in a few parameters.
#ifndef RUN_SWEEP_H
#define RUN_SWEEP_H

#include "run/cases.h"

enum { MAX_SWEEP_RUNS = 250000, MAX_VARIED = 8 };

typedef struct {
    const cJSON *values; // a list, named by the key with its dots
    const cJSON **value; // the same, by position
    char **assignment;   // each as "key=value"
    size_t count;
} sweep_axis;

typedef struct {
    request fixed;
    const char *fixed_assignments[MAX_ASSIGNMENTS + MAX_VARIED];
    cJSON *varied; // for each key, the list of its values
    sweep_axis axes[MAX_VARIED];
    size_t axis_count, runs;
    bool varies_only_start;
    cJSON *inputs; // a list of the parameters under each single value, for the files they name
    loaded_case lesson;
} sweep;

// sweep_plan.c: checks every value before anything runs. Call sweep_free whatever it returns.
bool plan_sweep(const request *fixed, const cJSON *vary, sweep *plan, failure *error);
void sweep_free(sweep *plan);
bool check_sweep_output(const sweep *plan, const char *output, failure *error);

// The last axis runs fastest.
size_t place_on_axis(const sweep *plan, size_t run, size_t axis);

// Fills `assignments`, which the request then points to.
request request_of_run(const sweep *plan, size_t run,
                       const char *assignments[MAX_ASSIGNMENTS + MAX_VARIED]);
request varied_part(const sweep *plan, const request *of_run);

// sweep.c
bool perform_sweep(const sweep *plan, cJSON **document, failure *error);

#endif
