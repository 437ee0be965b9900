// What the stages of an evaluation share.
#ifndef RUN_EVALUATION_JOB_H
#define RUN_EVALUATION_JOB_H

#include "evaluate/evaluate.h"
#include "io/trajectory.h"
#include "run/notes.h"

// Words are in the order of the enumerations.
#define ALIGN_WORDS "none origin se3 sim3"
#define CONTENT_WORDS "auto poses relations"
#define TIME_UNIT_WORDS "s ms us ns"

typedef enum { ALIGN_NONE, ALIGN_ORIGIN, ALIGN_SE3, ALIGN_SIM3 } align_method;

typedef struct {
    cJSON *parameters, *notes;
    pose_file estimate, truth; // with times in seconds on one clock, and of one sensor
    align_method align;
    similarity alignment;

    bool by_time;
    matches paired;
    error_list absolute, relative;
    kitti_error kitti;
    size_t hilti_matched; // 0 if there is no score
    hilti_score hilti;

    relation_errors relations;
} evaluation;

static inline bool has_relations(const evaluation *job) {
    return job->truth.end_times != NULL;
}

// evaluation_inputs.c: a trajectory that is NULL is read from its file.
bool prepare_evaluation(const icp_trajectory *estimate, const icp_trajectory *truth,
                        const cJSON *parameters, evaluation *job, failure *error);

// evaluation_times.c
phrase explain_times(const evaluation *job); // both ranges, and what may bring them together
void note_times(evaluation *job);

// evaluation_frames.c
bool check_fit(evaluation *job, const path_fit *fit, failure *error);
void note_frames(evaluation *job);

// evaluation_result.c
cJSON *evaluation_result(evaluation *job);

#endif
