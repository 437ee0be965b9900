// A finished odometry as JSON. docs/odometry.md describes every key.
#include "core/algebra.h"
#include "io/trajectory.h"
#include "run/evaluation.h"
#include "run/notes.h"
#include "run/odometry_job.h"
#include "run/registration.h"

#define EVALUATION_KEYS "matched ape ape_rotation_deg rpe rpe_rotation_deg kitti relations"

static cJSON *json_frame(const odometry_job *job, size_t index) {
    const icp_frame *frame = &job->frames[index];
    bool registered = was_registered(frame);
    int dimension = job->settings.dimension;
    cJSON *entry = cJSON_CreateObject();
    json_set_number(entry, "time", job->estimate.times[index]);
    json_set_text(entry, "tracking", word_at(TRACKING_WORDS, (int)frame->tracking).text);
    json_set(entry, "T_map_sensor", json_pose(frame->state.pose, dimension));
    json_set_number(entry, "iterations", frame->state.iterations);
    json_set_number(entry, "rmse", registered ? frame->state.rmse : NAN);
    json_set_number(entry, "coverage", registered ? frame->state.coverage : NAN);
    json_set_number(entry, "on_surface", registered ? frame->on_surface : NAN);
    json_set_number(entry, "alpha", registered ? frame->state.alpha : NAN);
    json_set_number(entry, "condition_number", registered ? frame->state.condition_number : NAN);
    json_set_number(entry, "threshold", registered ? frame->state.threshold : NAN);
    cJSON *directions = cJSON_AddArrayToObject(entry, "free_directions");
    for (int i = 0; i < frame->free.count; i++) {
        cJSON_AddItemToArray(directions, json_twist(frame->free.twists[i], dimension));
    }
    json_set_number(entry, "voxel", frame->voxel > 0 ? frame->voxel : NAN);
    json_set_count(entry, "source_points", frame->source_points);
    json_set_count(entry, "map_points", frame->map_points);
    if (job->truth.count > 0) {
        json_set(entry, "true_position",
                 json_vector(job->truth.poses[index].translation, dimension));
    }
    return entry;
}

// Each frame is kept as a line of text, which takes a tenth of the memory of its cJSON nodes.
static cJSON *json_history(const odometry_job *job) {
    cJSON *history = cJSON_CreateArray();
    for (size_t i = 0; i < job->estimate.count; i++) {
        cJSON *entry = json_frame(job, i);
        char *line = json_print_line(entry);
        cJSON_AddItemToArray(history, cJSON_CreateRaw(line));
        cJSON_free(line);
        cJSON_Delete(entry);
    }
    return history;
}

static cJSON *json_failed_intervals(const odometry_job *job, size_t counts[]) {
    cJSON *intervals = cJSON_CreateArray();
    for (size_t first = 0, end = 0; first < job->estimate.count; first = end) {
        icp_tracking tracking = job->frames[first].tracking;
        while (end < job->estimate.count && job->frames[end].tracking == tracking) {
            end++;
        }
        // The prediction bridges a slide of a frame or two without harm.
        if (tracking == ICP_SLIDING && end - first <= 2 && end < job->estimate.count &&
            job->frames[end].tracking == ICP_TRACKED) {
            tracking = ICP_TRACKED;
        }
        counts[tracking] += end - first;
        if (tracking != ICP_TRACKED) {
            cJSON *interval = cJSON_CreateObject();
            json_set_text(interval, "reason", word_at(TRACKING_WORDS, (int)tracking).text);
            json_set_count(interval, "first", first);
            json_set_count(interval, "last", end - 1);
            json_set_number(interval, "first_time", job->estimate.times[first]);
            json_set_number(interval, "last_time", job->estimate.times[end - 1]);
            cJSON_AddItemToArray(intervals, interval);
        }
    }
    return intervals;
}

static phrase explain_tracking(const size_t counts[], size_t frames) {
    phrase text = phrase_of("%zu of %zu scans were tracked.", counts[ICP_TRACKED], frames);
    if (counts[ICP_SLIDING] > 0) {
        append(&text,
               " In %zu the surfaces left a motion free, as in a bare corridor. The poses "
               "there are a guess along it, even if they seem to stand still, and later poses keep "
               "that error.",
               counts[ICP_SLIDING]);
    }
    if (counts[ICP_LOST] > 0) {
        append(&text, " %zu did not fit the map, so the poses from there on may be wrong.",
               counts[ICP_LOST]);
    }
    if (counts[ICP_NO_SCAN] > 0) {
        append(&text, " %zu could not be used, and got the predicted pose.", counts[ICP_NO_SCAN]);
    }
    return text;
}

bool check_truth(const odometry_job *job, failure *error) {
    const char *truth = json_text(job->parameters, "truth");
    const char *calibration = json_text(job->parameters, "calibration");
    pose_file file = {0};
    icp_pose unused;
    bool good = (truth == NULL || read_pose_file(truth, POSES_OR_RELATIONS, &file, error)) &&
                (calibration == NULL || read_calibration(calibration, &unused, error));
    pose_file_free(&file);
    return good;
}

static bool evaluate_run(const odometry_job *job, cJSON **evaluation, failure *error) {
    bool has_file = json_text(job->parameters, "truth") != NULL;
    bool cut_short = has_more_frames(job) || json_get(job->parameters, "frames");
    cJSON *parameters = json_pick(job->parameters, has_file ? "truth calibration" : "");
    json_set_text(parameters, "align", "origin");
    bool good = has_file && cut_short
                    ? evaluate_beginning(&job->estimate, parameters, evaluation, error)
                    : evaluate_estimate(&job->estimate, has_file ? NULL : &job->truth, parameters,
                                        evaluation, error);
    cJSON_Delete(parameters);
    return good;
}

// The trajectory is worth keeping even if it cannot be evaluated.
static void add_evaluation(cJSON *result, const odometry_job *job) {
    cJSON *notes = json_get(result, "notes");
    cJSON *evaluation = NULL;
    failure error;
    if (!evaluate_run(job, &evaluation, &error)) {
        add_note(notes, phrase_of("not evaluated: %s", error.message));
    }
    add_notes(notes, json_get(evaluation, "notes"));
    for (const cJSON *item = evaluation ? evaluation->child : NULL; item != NULL;
         item = item->next) {
        if (word_index(EVALUATION_KEYS, item->string) >= 0) {
            json_set(result, item->string, cJSON_Duplicate(item, true));
        }
    }
    cJSON_Delete(evaluation);
}

static void add_remarks(cJSON *result, const odometry_job *job) {
    cJSON *notes = cJSON_AddArrayToObject(result, "notes");
    add_notes(notes, scans_notes(job->scans));
    add_notes(notes, job->notes);
    bool deskewed = false;
    for (size_t i = 0; i < job->estimate.count; i++) {
        deskewed |= job->frames[i].deskewed;
    }
    if (job->settings.deskew && job->has_point_times && !deskewed) {
        add_note(notes, (phrase){"The points' times are all the same, or not finite, so the scans "
                                 "were not deskewed."});
    }
    json_set(result, "unreadable", cJSON_Duplicate(job->unreadable, true));
}

cJSON *odometry_result(const odometry_job *job) {
    size_t counts[ICP_NO_SCAN + 1] = {0};
    cJSON *intervals = json_failed_intervals(job, counts);
    cJSON *result = cJSON_CreateObject();
    json_set_number(result, "schema", 1);
    json_set_number(result, "dimension", job->settings.dimension);
    if (scans_case(job->scans) != NULL) {
        json_set(result, "case",
                 describe_case(json_text(job->parameters, "case"), scans_case(job->scans)));
    }
    json_set_count(result, "frames", job->estimate.count);
    json_set(result, "interrupted", cJSON_CreateBool(has_more_frames(job)));
    json_set_text(result, "explanation", explain_tracking(counts, job->estimate.count).text);
    json_set(result, "failed_intervals", intervals);
    add_remarks(result, job);
    if (job->truth.count > 0 || json_get(job->parameters, "truth")) {
        add_evaluation(result, job);
    }
    json_set(result, "parameters",
             echo_parameters(job->parameters, odometry_parameters, scans_case(job->scans)));
    json_set(result, "history", json_history(job));
    if (json_flag(job->parameters, "timing")) {
        cJSON *timing = cJSON_AddObjectToObject(result, "timing_ms");
        json_set_number(timing, "read", round(1000 * job->milliseconds.read) / 1000);
        json_set_number(timing, "register", round(1000 * job->milliseconds.registration) / 1000);
        json_set_number(timing, "diagnose", round(1000 * job->milliseconds.diagnosis) / 1000);
    }
    return result;
}
