// The stages of an evaluation: match, align, measure.
#include "run/evaluation.h"

#include "run/evaluation_job.h"

#include <stdlib.h>

// Up to this many true poses may be surveyed points. A rigid fit needs the fewest.
enum { MOST_CONTROL_POINTS = 100, FEWEST_CONTROL_POINTS = 3 };

static bool refuse_without_times(const char *side, const char *need, failure *error) {
    return REFUSE(error, "%s: %s times, and it has none; name a file of them with %s_times=FILE",
                  side, need, side);
}

static bool match_rows(evaluation *job, failure *error) {
    const icp_trajectory *estimate = &job->estimate.rows;
    const icp_trajectory *truth = &job->truth.rows;
    if (estimate->count != truth->count) {
        return REFUSE(error,
                      "the estimate has %zu poses and the truth %zu, but pairing them row by row "
                      "needs equal counts; cut the longer file, or pair by time, which for a KITTI "
                      "file takes estimate_times=FILE or truth_times=FILE",
                      estimate->count, truth->count);
    }
    if ((estimate->times == NULL) != (truth->times == NULL)) {
        add_note(job->notes, phrase_of("The %s has no times, so the poses are paired row by row.",
                                       truth->times ? "estimate" : "truth"));
    }
    if (json_number(job->parameters, "time_offset", 0) != 0) {
        add_note(job->notes, phrase_of("time_offset does not change how rows are paired."));
    }
    return match_by_row(estimate, truth, &job->paired) || OUT_OF_MEMORY(error);
}

static bool match_poses(evaluation *job, failure *error) {
    const icp_trajectory *estimate = &job->estimate.rows;
    const icp_trajectory *truth = &job->truth.rows;
    bool timed = estimate->times != NULL && truth->times != NULL;
    if (!timed && json_is_word(job->parameters, "match", "time")) {
        return refuse_without_times(truth->times ? "estimate" : "truth", "match=time needs", error);
    }
    job->by_time = timed && !json_is_word(job->parameters, "match", "row");
    if (!job->by_time) {
        return match_rows(job, error);
    }
    return match_by_time(estimate, truth, truth->count < estimate->count,
                         json_number(job->parameters, "time_tolerance", 0), &job->paired) ||
           OUT_OF_MEMORY(error);
}

// A truth with a higher rate than the estimate's would mostly score the time between two poses.
static bool measure_hilti(evaluation *job) {
    const icp_trajectory *estimate = &job->estimate.rows;
    const icp_trajectory *truth = &job->truth.rows;
    if (truth->count > estimate->count && truth->count > MOST_CONTROL_POINTS) {
        return true;
    }
    matches loose = {0};
    bool good = !job->by_time || match_by_time(estimate, truth, true, HILTI_TOLERANCE, &loose);
    const matches *paired = job->by_time ? &loose : &job->paired;
    if (good && paired->count >= FEWEST_CONTROL_POINTS) {
        job->hilti_matched = paired->count;
        job->hilti = score_hilti(paired);
    }
    free(loose.rows);
    return good;
}

// Surveyed points lie seconds apart, and their times need not be those of any scan.
static bool has_only_hilti(const evaluation *job) {
    const icp_trajectory *truth = &job->truth.rows;
    return job->hilti_matched > 0 && truth->count <= MOST_CONTROL_POINTS &&
           truth->times[truth->count - 1] - truth->times[0] >=
               HILTI_TOLERANCE * (double)(truth->count - 1);
}

static bool align_paths(evaluation *job, failure *error) {
    if (job->align == ALIGN_ORIGIN) {
        job->alignment = align_first_poses(&job->paired);
    } else if (job->align != ALIGN_NONE) {
        path_fit fit = fit_paths(&job->paired);
        job->alignment = job->align == ALIGN_SIM3 ? fit.scaled : fit.rigid;
        return check_fit(job, &fit, error);
    }
    return true;
}

static bool measure_errors(evaluation *job) {
    spacing step = {.delta = json_number(job->parameters, "delta", 1),
                    .is_length = json_is_word(job->parameters, "delta_unit", "m"),
                    .along_truth = json_is_word(job->parameters, "delta_along", "truth"),
                    .all_pairs = json_flag(job->parameters, "all_pairs")};
    bool good = absolute_errors(&job->paired, &job->alignment, &job->absolute) &&
                relative_errors(&job->paired, job->alignment.scale, step, &job->relative) &&
                kitti_relative_error(&job->paired, &job->kitti);
    if (good && job->relative.count == 0) {
        add_note(job->notes,
                 phrase_of("There is no RPE: the matched poses hold no step of %g %s.%s",
                           step.delta, json_text(job->parameters, "delta_unit"),
                           step.is_length && !step.along_truth
                               ? " If the estimate stood still, try delta_along=truth."
                               : ""));
    }
    return good;
}

static bool evaluate_poses(evaluation *job, failure *error) {
    if (!match_poses(job, error) || !(measure_hilti(job) || OUT_OF_MEMORY(error))) {
        return false;
    }
    if (job->paired.count == 0 && !has_only_hilti(job)) {
        return REFUSE(error, "0 poses matched in time. %s", explain_times(job).text);
    }
    if (job->by_time) {
        note_times(job);
    }
    if (job->paired.count == 0) {
        return true;
    }
    if (!align_paths(job, error)) {
        return false;
    }
    note_frames(job);
    return measure_errors(job) || OUT_OF_MEMORY(error);
}

static bool evaluate_relations(evaluation *job, failure *error) {
    if (job->estimate.rows.times == NULL) {
        return refuse_without_times("estimate", "relations need", error);
    }
    if (job->align == ALIGN_SIM3 || json_is_word(job->parameters, "match", "row")) {
        return REFUSE(error, "%s needs true poses, but the truth holds relations",
                      job->align == ALIGN_SIM3 ? "align: sim3" : "match: row");
    }
    job->by_time = true;
    if (!compare_relations(&job->estimate.rows, &job->truth.rows, job->truth.end_times,
                           json_number(job->parameters, "time_tolerance", 0), &job->relations)) {
        return OUT_OF_MEMORY(error);
    }
    if (job->relations.errors.count == 0) {
        return REFUSE(error, "0 relations matched in time. %s", explain_times(job).text);
    }
    if (job->align != ALIGN_NONE) {
        add_note(job->notes, phrase_of("align is not applied, as it changes no relation's error."));
    }
    note_times(job);
    return true;
}

static void evaluation_free(evaluation *job) {
    cJSON_Delete(job->parameters);
    cJSON_Delete(job->notes);
    pose_file_free(&job->estimate);
    pose_file_free(&job->truth);
    free(job->paired.rows);
    error_list_free(&job->absolute);
    error_list_free(&job->relative);
    error_list_free(&job->relations.errors);
}

bool evaluate_estimate(const icp_trajectory *estimate, const icp_trajectory *truth,
                       const cJSON *parameters, cJSON **result, failure *error) {
    evaluation job = {.notes = cJSON_CreateArray(), .alignment = {icp_pose_identity(), 1}};
    double started = clock_milliseconds();
    bool good = prepare_evaluation(estimate, truth, parameters, &job, error);
    double prepared = clock_milliseconds();
    good = good &&
           (has_relations(&job) ? evaluate_relations(&job, error) : evaluate_poses(&job, error));
    *result = good ? evaluation_result(&job) : NULL;
    if (good && json_flag(job.parameters, "timing")) {
        cJSON *timing = cJSON_AddObjectToObject(*result, "timing_ms");
        json_set_number(timing, "read", prepared - started);
        json_set_number(timing, "evaluate", clock_milliseconds() - prepared);
    }
    evaluation_free(&job);
    return good;
}

bool evaluate_beginning(const icp_trajectory *estimate, const cJSON *parameters, cJSON **result,
                        failure *error) {
    pose_file file = {0};
    bool cut = read_pose_file(json_text(parameters, "truth"), POSES_OR_RELATIONS, &file, error) &&
               file.rows.times == NULL && file.rows.count > estimate->count;
    icp_trajectory beginning = {file.rows.poses, NULL, estimate->count};
    bool good = evaluate_estimate(estimate, cut ? &beginning : NULL, parameters, result, error);
    pose_file_free(&file);
    return good;
}
