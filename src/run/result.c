// A finished registration as JSON. docs/result.md describes every key.
#include "core/algebra.h"
#include "run/notes.h"
#include "run/registration.h"

cJSON *echo_parameters(const cJSON *parameters, const field *table, const cJSON *case_file) {
    cJSON *echo = cJSON_CreateObject();
    for (const field *entry = table; entry->name != NULL; entry++) {
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(parameters, entry->name);
        // A null is left out, unless it undoes what the case sets.
        bool in_force = !cJSON_IsNull(value) ||
                        json_get(json_get(case_file, "parameters"), entry->name) ||
                        json_get(json_get(case_file, "remedy"), entry->name);
        if (in_force && !(entry->kinds & UNECHOED)) {
            json_set(echo, entry->name, cJSON_Duplicate(value, true));
        }
    }
    return echo;
}

static cJSON *json_localizability(const icp_state *state, int dimension) {
    static const char *const classes[] = {"full", "partial", "none"};
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < state->direction_count; i++) {
        const icp_direction *along = &state->directions[i];
        cJSON *entry = cJSON_CreateObject();
        json_set_text(entry, "motion", along->rotation ? "rotation" : "translation");
        json_set(entry, "direction",
                 json_vector(along->direction, along->rotation ? 3 : dimension));
        json_set_text(entry, "class", classes[along->localizability]);
        cJSON_AddItemToArray(list, entry);
    }
    return list;
}

// What the result and every entry of its history have in common.
static void add_measures(cJSON *to, const registration *job, const icp_state *state) {
    pose_errors errors = errors_from_truth(state->pose, &job->truth);
    json_set_number(to, "rmse", state->rmse);
    json_set_number(to, "coverage", state->coverage);
    json_set_count(to, "pairs", state->accepted);
    json_set_number(to, "rotation_error_deg", errors.degrees);
    json_set_number(to, "translation_error", errors.distance);
    json_set_number(to, "objective", state->objective);
    json_set_number(to, "condition_number", state->condition_number);
    json_set_number(to, "alpha", state->alpha);
}

static void add_pose(cJSON *to, const registration *job, const icp_state *state) {
    json_set(to, "T_target_source", json_pose(state->pose, job->pair.dimension));
    if (state->direction_count > 0) {
        json_set(to, "localizability", json_localizability(state, job->pair.dimension));
    }
}

static cJSON *json_history(const registration *job) {
    cJSON *history = cJSON_CreateArray();
    for (size_t i = 0; i < job->history_count; i++) {
        const icp_state *state = &job->history[i].state;
        cJSON *entry = cJSON_CreateObject();
        add_pose(entry, job, state);
        add_measures(entry, job, state);
        json_set_number(entry, "threshold", state->threshold);
        if (job->settings.kernel != ICP_NO_KERNEL) {
            json_set_number(entry, "kernel_scale", state->kernel_scale);
        }
        if (job->history[i].classes != NULL) {
            json_set_text(entry, "classes", job->history[i].classes);
        }
        if (state->pairs != NULL) {
            json_set(entry, "correspondences", json_correspondences(job, state));
        }
        cJSON_AddItemToArray(history, entry);
    }
    return history;
}

// In 2D a twist has no z, roll or pitch.
static bool has_axis(int dimension, int axis) {
    return dimension == 3 || axis == ICP_X || axis == ICP_Y || axis == ICP_YAW;
}

cJSON *json_twist(const double twist[ICP_AXES], int dimension) {
    cJSON *list = cJSON_CreateArray();
    for (int axis = 0; axis < ICP_AXES; axis++) {
        if (has_axis(dimension, axis)) {
            cJSON_AddItemToArray(list, cJSON_CreateNumber(twist[axis]));
        }
    }
    return list;
}

static void add_diagnosis(cJSON *result, const registration *job) {
    const icp_diagnosis *diagnosis = &job->diagnosis;

    json_set_text(result, "explanation", explain_verdict(job).text);
    cJSON *directions = cJSON_AddArrayToObject(result, "free_directions");
    for (int i = 0; i < diagnosis->free_count; i++) {
        cJSON_AddItemToArray(directions, json_twist(diagnosis->free[i].twist, job->pair.dimension));
    }
    cJSON *covariance = cJSON_AddArrayToObject(result, "covariance");
    for (int axis = 0; axis < ICP_AXES; axis++) {
        if (has_axis(job->pair.dimension, axis)) {
            cJSON_AddItemToArray(covariance,
                                 json_twist(diagnosis->covariance[axis], job->pair.dimension));
        }
    }
    json_set_number(result, "overlap", diagnosis->overlap);
    json_set(result, "rival",
             diagnosis->has_rival ? json_pose(diagnosis->rival, job->pair.dimension)
                                  : cJSON_CreateNull());
}

// Far from the origin, a slight turn makes t large although the cloud has hardly moved.
static void add_centroid_measures(cJSON *result, const registration *job) {
    icp_vector centroid = icp_cloud_centroid(&job->pair.clouds[SOURCE].used);
    icp_vector moved = transform(final_state(job)->pose, centroid);
    double error = distance_between(moved, transform(job->truth.pose, centroid));
    json_set_number(result, "centroid_motion", distance_between(moved, centroid));
    json_set_number(result, "centroid_error", job->truth.given ? error : NAN);
}

static void add_counts(cJSON *result, const registration *job) {
    const icp_state *state = final_state(job);
    json_set_number(result, "target_coverage", job->diagnosis.target_coverage);
    json_set_number(result, "nearest_distance", job->diagnosis.nearest_distance);
    cJSON *rejected = cJSON_AddObjectToObject(result, "rejected");
    json_set_count(rejected, "too_far",
                   job->pair.clouds[SOURCE].used.count - state->accepted - state->trimmed);
    json_set_count(rejected, "trimmed", state->trimmed);
    json_set_count(result, "weightless_pairs", state->weightless);
    cJSON *points = cJSON_AddObjectToObject(result, "points");
    for (cloud_side side = SOURCE; side < SIDES; side++) {
        const prepared_cloud *cloud = &job->pair.clouds[side];
        cJSON *counts = cJSON_AddObjectToObject(points, side_name(side));
        json_set_count(counts, "read", cloud->loaded.cloud.count + cloud->loaded.dropped);
        json_set_count(counts, "dropped", cloud->loaded.dropped);
        json_set_count(counts, "piled", cloud->piles.left_out);
        json_set_count(counts, "used", cloud->used.count);
    }
}

static void add_requested_extras(cJSON *result, const registration *job) {
    if (json_flag(job->parameters, "trace")) {
        json_set(result, "trace", json_trace(job));
    }
    if (json_flag(job->parameters, "timing")) {
        cJSON *timing = cJSON_AddObjectToObject(result, "timing_ms");
        json_set_number(timing, "read", job->milliseconds.read);
        json_set_number(timing, "register", job->milliseconds.registration);
        json_set_number(timing, "diagnose", job->milliseconds.diagnosis);
        json_set_number(timing, "rivals", job->milliseconds.rivals);
    }
}

static cJSON *json_notes(const registration *job) {
    cJSON *notes = cJSON_Duplicate(job->pair.notes, true);
    add_notes(notes, job->notes);
    return notes;
}

void add_outcome(cJSON *to, const registration *job) {
    static const char *const stops[] = {"running", "converged", "max_iterations", "too_few_pairs"};
    const icp_state *state = final_state(job);
    json_set_text(to, "stop", stops[state->stop]);
    json_set_number(to, "iterations", state->iterations);
    add_measures(to, job, state);
    json_set_text(to, "verdict", verdict_name(icp_verdict_of(job->diagnosis.finding)));
}

cJSON *registration_result(const registration *job) {
    cJSON *result = cJSON_CreateObject();
    json_set_number(result, "schema", 1);
    json_set_number(result, "dimension", job->pair.dimension);
    if (job->lesson.file != NULL) {
        json_set(result, "case", describe_case(job->lesson.name, job->lesson.file));
    }
    add_pose(result, job, final_state(job));
    add_outcome(result, job);
    add_diagnosis(result, job);
    add_centroid_measures(result, job);
    add_counts(result, job);
    json_set(result, "notes", json_notes(job));
    json_set(result, "parameters",
             echo_parameters(job->parameters, icp_parameters, job->lesson.file));
    json_set(result, "history", json_history(job));
    add_requested_extras(result, job);
    return result;
}
