#include "viewer/commands/traces.h"

#include "core/algebra.h"
#include "io/trajectory.h"
#include "run/evaluation.h"
#include "run/poses.h"

static double main_error(const cJSON *result) {
    return json_number(json_get(result, "ape"), "rmse",
                       json_number(json_get(result, "relations"), "translation_mean", NAN));
}

// A pipe cannot be read a second time.
static bool is_still_there(const cJSON *parameters, phrase *missing) {
    const char *rest = "estimate truth calibration estimate_times truth_times";
    for (phrase key; take_word(&rest, &key);) {
        const char *path = json_text(parameters, key.text);
        if (path != NULL && kind_of_path(path) != PATH_FILE) {
            *missing = phrase_of("The file %.200s is not there", path);
            return false;
        }
    }
    return true;
}

// A file that was replaced in the meantime gives another error, and must not pass for the old one.
static cJSON *evaluate_again(const cJSON *result, const icp_trajectory *estimate, cJSON *parameters,
                             phrase *missing) {
    cJSON *again = NULL;
    cJSON *traced = NULL;
    failure ignored;
    json_set(parameters, "trace", cJSON_CreateTrue());
    bool good = estimate ? evaluate_beginning(estimate, parameters, &again, &ignored)
                         : evaluate_estimate(NULL, NULL, parameters, &again, &ignored);
    if (good &&
        fabs(main_error(again) - main_error(result)) <= 1e-6 * (1e-3 + main_error(result))) {
        char *text = json_print_line(again); // its long lists are only text so far
        traced = cJSON_Parse(text);
        cJSON_free(text);
    } else {
        *missing = phrase_of("The files no longer give this result");
    }
    cJSON_Delete(again);
    return traced;
}

// ---- Odometry ----------------------------------------------------------------------------------

static bool read_history(const cJSON *history, icp_trajectory *estimate, failure *error) {
    size_t count = cJSON_IsArray(history) ? (size_t)cJSON_GetArraySize(history) : 0;
    *estimate = allocate_trajectory(count);
    for (const cJSON *entry = count ? history->child : NULL; entry != NULL; entry = entry->next) {
        typed_pose typed;
        double time = json_number(entry, "time", NAN);
        if (!read_any_matrix(json_get(entry, "T_map_sensor"), &typed, error) || !typed.given ||
            !isfinite(time)) {
            return REFUSE(error, "history: frame %zu needs a time and the matrix T_map_sensor",
                          estimate->count);
        }
        estimate->poses[estimate->count] = typed.pose;
        estimate->times[estimate->count++] = time;
    }
    return count > 0 || REFUSE(error, "the history is empty, so there is nothing to draw");
}

static cJSON *trace_against_file(const cJSON *result, const icp_trajectory *estimate,
                                 phrase *missing) {
    cJSON *parameters = json_pick(json_get(result, "parameters"), "truth calibration");
    json_set_text(parameters, "align", "origin");
    cJSON *traced = NULL;
    if (is_still_there(parameters, missing)) {
        traced = evaluate_again(result, estimate, parameters, missing);
    }
    cJSON_Delete(parameters);
    return traced;
}

static cJSON *trace_of_history(const cJSON *history, const icp_trajectory *estimate,
                               bool with_truth) {
    cJSON *traced = cJSON_CreateObject();
    cJSON *positions = cJSON_AddObjectToObject(traced, "positions");
    cJSON *errors = cJSON_AddObjectToObject(traced, "errors");
    cJSON *estimated = cJSON_AddArrayToObject(positions, "estimate");
    cJSON *truths = cJSON_AddArrayToObject(positions, "truth");
    cJSON *distances = cJSON_AddArrayToObject(errors, "ape");
    json_set(errors, "time", cJSON_CreateDoubleArray(estimate->times, (int)estimate->count));
    const cJSON *entry = history->child;
    for (size_t i = 0; i < estimate->count; i++, entry = entry->next) {
        icp_vector place = estimate->poses[i].translation;
        icp_vector truth;
        cJSON_AddItemToArray(estimated, json_vector(place, 3));
        if (with_truth && json_read_vector(json_get(entry, "true_position"), &truth) > 0) {
            cJSON_AddItemToArray(truths, json_vector(truth, 3));
            cJSON_AddItemToArray(distances, cJSON_CreateNumber(distance_between(place, truth)));
        }
    }
    return traced;
}

static bool trace_odometry(const cJSON *result, cJSON **traced, phrase *missing, failure *error) {
    const cJSON *history = json_get(result, "history");
    bool has_file = json_text(json_get(result, "parameters"), "truth") != NULL;
    icp_trajectory estimate;
    bool good = read_history(history, &estimate, error);
    if (good && has_file && !isnan(main_error(result))) {
        *traced = trace_against_file(result, &estimate, missing);
        append(missing, "%s", *traced ? "" : ", so the truth is not drawn.");
    }
    if (good && *traced == NULL) {
        *traced = trace_of_history(history, &estimate, !has_file);
    } else if (good && json_get(result, "relations") != NULL) { // whose times are not the scans'
        cJSON *own = trace_of_history(history, &estimate, false);
        json_set(*traced, "positions", cJSON_DetachItemFromObject(own, "positions"));
        json_set(json_get(*traced, "positions"), "time",
                 cJSON_DetachItemFromObject(json_get(own, "errors"), "time"));
        cJSON_Delete(own);
    }
    icp_trajectory_free(&estimate);
    return good;
}

bool make_trace(const cJSON *result, cJSON **traced, phrase *missing, failure *error) {
    *traced = NULL;
    if (json_get(result, "failed_intervals") != NULL) {
        return trace_odometry(result, traced, missing, error);
    }
    cJSON *parameters = cJSON_CreateObject();
    json_set_all(parameters, cJSON_IsObject(json_get(result, "parameters"))
                                 ? json_get(result, "parameters")
                                 : NULL);
    if (is_still_there(parameters, missing)) {
        *traced = evaluate_again(result, NULL, parameters, missing);
    }
    append(missing, "%s",
           *traced ? ""
                   : ", so only statistics are drawn. With trace=true, evaluate keeps the paths.");
    cJSON_Delete(parameters);
    return true;
}
