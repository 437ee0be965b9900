// One registration, from parameters to result. registration.c lists the steps in order.
#ifndef RUN_REGISTRATION_H
#define RUN_REGISTRATION_H

#include "io/io.h"
#include "run/cases.h"
#include "run/poses.h"

// One of the two clouds, at each stage of its preparation.
typedef struct {
    loaded_cloud loaded;
    icp_piles piles;
    icp_cloud used; // without piles, and downsampled
    icp_scan *scan;
} prepared_cloud;

typedef struct {
    icp_state state;      // its `pairs` are `kept_pairs`
    icp_pair *kept_pairs; // NULL unless the result shows them
} snapshot;

typedef struct {
    cJSON *parameters; // in force; each "auto" is replaced once it is worked out
    cJSON *case_file;  // or NULL
    cJSON *notes;      // a list of what was changed about the input, or is odd about it
    int dimension;
    prepared_cloud clouds[SIDES];
    typed_pose init, truth;
    icp_settings settings;
    bool wide_start;   // the thresholds are automatic, and allow for a poor start
    snapshot *history; // one per pose, the first at `init`
    size_t history_count;
    icp_diagnosis diagnosis;
    struct {
        double read, registration, diagnosis, rivals;
    } milliseconds;
} registration;

// Call registration_free afterwards, whatever this returns.
bool run_registration(const request *asked, registration *job, failure *error);
void registration_free(registration *job);

static inline const char *side_name(cloud_side side) {
    return side == SOURCE ? "source" : "target";
}

static inline const icp_state *final_state(const registration *job) {
    return &job->history[job->history_count - 1].state;
}

// inputs.c: the clouds and poses, and from them the dimension.
bool load_inputs(registration *job, failure *error);

// automatic.c: replace "auto" in the parameters, before and after the clouds are prepared.
void choose_voxel(registration *job);
bool choose_settings(registration *job, failure *error);
void narrow_thresholds(registration *job); // for a start that is known to be good

// explanation.c
const char *verdict_name(icp_verdict verdict);
phrase explain_verdict(const registration *job);

// result.c
cJSON *registration_result(const registration *job);

// trace.c
cJSON *json_points(const icp_cloud *cloud);
void add_pairs(cJSON *entry, const registration *job, const icp_state *state);

// save.c
bool check_not_an_input(const char *output, const cJSON *parameters, const field *table,
                        failure *error);
bool save_registration(const registration *job, const cJSON *result, failure *error);

#endif
