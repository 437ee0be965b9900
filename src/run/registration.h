// One registration, from parameters to result. registration.c lists the steps in order.
#ifndef RUN_REGISTRATION_H
#define RUN_REGISTRATION_H

#include "io/io.h"
#include "run/cases.h"
#include "run/poses.h"

// Source points times poses in a trace, and the largest result file that such a trace can give.
#define MAX_TRACED_PAIRS 1e7
enum { RESULT_SIZE_LIMIT = 1 << 30 };

// One of the two clouds, at each stage of its preparation.
typedef struct {
    loaded_cloud loaded;
    icp_piles piles;
    icp_cloud used; // without piles, and downsampled; the very same points if that changes nothing
    icp_extent extent;
    icp_scan *scan;
    int neighbors; // of the scan's normals; 0 without them
} prepared_cloud;

typedef struct remembered_diagnosis remembered_diagnosis;

// All that does not depend on the start or the method, and so can serve many runs.
typedef struct {
    cJSON *made_from; // the parameters that decide the rest; NULL until that is complete
    cJSON *notes;     // a list of what was changed about the clouds, or is odd about them
    int dimension;
    double voxel;
    prepared_cloud clouds[SIDES];
    icp_patch typical; // of the target
    bool flat_curve;   // the target is an outline in a plane, and its normals say nothing of it
    typed_pose global; // what init=global finds; not `given` until it is needed
    icp_judge *judge;  // NULL until it is needed
    remembered_diagnosis *diagnoses; // the latest few
    size_t diagnosis_count;
} prepared_pair;

typedef struct {
    icp_state state; // its `pairs` are NULL unless the result has a trace
    char *classes;   // a letter per pair; NULL unless the result shows them
} snapshot;

typedef struct registration registration;

// Sees every pose with its pairs, from iteration 0 again if the run is repeated. Returning false
// abandons the run.
typedef bool run_observer(void *context, const registration *job, const icp_state *state);

struct registration {
    run_observer *observer; // may be NULL
    void *observer_context;

    cJSON *parameters; // in force; each "auto" is replaced once it is worked out
    loaded_case lesson;
    cJSON *notes; // on the poses: a list of what was changed about them
    prepared_pair pair;
    typed_pose init, truth;
    icp_settings settings;
    bool automatic_thresholds;
    bool wide_start;   // the thresholds are automatic, and allow for a poor start
    snapshot *history; // one per pose, the first at `init`
    size_t history_count;
    icp_diagnosis diagnosis;
    struct {
        double read, registration, diagnosis, rivals;
    } milliseconds;
};

// `job` is zeroed, or holds an earlier run, whose files, trees and normals are then used again
// where they still apply. Call registration_free in the end, whatever this returns.
bool run_registration(const request *asked, registration *job, failure *error);
void registration_free(registration *job);

// A shortcut for a job whose last run was good, and a `change` that sets nothing but `init`. It
// gives what run_registration would, or else false: call that then.
bool restart_registration(const request *change, registration *job);

static inline const char *side_name(cloud_side side) {
    return side == SOURCE ? "source" : "target";
}

static inline const icp_state *final_state(const registration *job) {
    return &job->history[job->history_count - 1].state;
}

static inline int threads_of(const registration *job) {
    return (int)json_number(job->parameters, "threads", 0);
}

// The parameters are checked before the core sees them, so only memory can fail there.
static inline bool succeeded(icp_status status, failure *error) {
    return status == ICP_OK || OUT_OF_MEMORY(error);
}

// inputs.c: the poses; then the clouds, and from both the dimension.
bool load_poses(registration *job, failure *error);
bool load_clouds(registration *job, failure *error);
bool read_inline_points(const cJSON *list, loaded_cloud *loaded, failure *error);

// preparation.c
bool lies_at_height(const icp_cloud *cloud, double height); // but for rounding
bool keep_or_forget_pair(registration *job); // true if the last run's clouds still apply
bool prepare_pair(registration *job, failure *error);
bool estimate_normals(registration *job, cloud_side side, failure *error);
void forget_pair(prepared_pair *pair);

// automatic.c: replace "auto" in the parameters, before and after the clouds are prepared.
double choose_voxel(const registration *job);
void choose_settings(registration *job);
void choose_thresholds(registration *job); // if they are automatic; they depend on the start
void narrow_thresholds(registration *job); // for a start that is known to be good
double round_length(double value);         // to 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6 or 8 times 10^n

// judging.c: about the end of the job's run.
icp_state state_to_judge(const registration *job);
bool recall_diagnosis(registration *job); // false if there is none
void remember_diagnosis(registration *job);

// explanation.c
const char *verdict_name(icp_verdict verdict);
phrase explain_verdict(const registration *job);

// result.c: the whole result; the keys that say how the run ended, none of them a list.
cJSON *registration_result(const registration *job);
void add_outcome(cJSON *to, const registration *job);
cJSON *echo_parameters(const cJSON *parameters, const field *table, const cJSON *case_file);
cJSON *json_twist(const double twist[ICP_AXES], int dimension);

// trace.c
char *pair_classes(const icp_pair *pairs, size_t count, bool genz); // for the caller to free
cJSON *json_trace(const registration *job);
cJSON *json_correspondences(const registration *job, const icp_state *state);

// save.c: `output` may be NULL.
bool check_not_an_input(const char *output, const cJSON *parameters, const field *table,
                        failure *error);
bool check_writes_nothing(const cJSON *parameters, failure *error);
bool write_aligned(const registration *job, failure *error);
bool save_registration(const registration *job, const cJSON *result, failure *error);

#endif
