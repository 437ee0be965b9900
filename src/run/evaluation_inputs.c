// Reads both trajectories, and brings them to one clock and one sensor.
#include "run/evaluation_job.h"
#include "run/parameters.h"

#include <math.h>

static bool take_parameters(const cJSON *given, evaluation *job, failure *error) {
    job->parameters = default_parameters(evaluate_parameters);
    if (given != NULL && !check_values(given, evaluate_parameters, "parameter", error)) {
        return false;
    }
    json_set_all(job->parameters, given);
    job->align = (align_method)word_index(ALIGN_WORDS, json_text(job->parameters, "align"));
    double delta = json_number(job->parameters, "delta", 1);
    return delta == floor(delta) || json_is_word(job->parameters, "delta_unit", "m") ||
           REFUSE(error, "delta: frames are whole numbers; for metres add delta_unit=m");
}

static bool take_poses(const icp_trajectory *given, const char *path, pose_content content,
                       pose_file *file, failure *error) {
    if (given == NULL) {
        return path != NULL ? read_pose_file(path, content, file, error)
                            : REFUSE(error, "no file is named");
    }
    if (given->count == 0) {
        return REFUSE(error, "there are no poses");
    }
    file->rows = (icp_trajectory){
        copy_of(given->poses, given->count, sizeof *given->poses),
        given->times ? copy_of(given->times, given->count, sizeof *given->times) : NULL,
        given->count};
    return true;
}

static void convert_times(double *stamps, size_t count, double ticks_per_second, double offset) {
    for (size_t i = 0; stamps != NULL && i < count; i++) {
        stamps[i] = stamps[i] / ticks_per_second + offset;
    }
}

// `side` is "estimate" or "truth", with which the names of its parameters begin.
static bool take_side(const cJSON *parameters, const char *side, const icp_trajectory *given,
                      pose_content content, double offset, pose_file *file, failure *error) {
    if (!take_poses(given, json_text(parameters, side), content, file, error)) {
        failure_add_context(error, side);
        return false;
    }
    phrase times_key = phrase_of("%s_times", side);
    const char *path = json_text(parameters, times_key.text);
    if (path != NULL && !(file->end_times ? REFUSE(error, "relations have their own times")
                                          : read_times(path, &file->rows, error))) {
        failure_add_context(error, times_key.text);
        return false;
    }
    const char *unit = json_text(parameters, phrase_of("%s_time_unit", side).text);
    bool converted = file->had_nanoseconds && path == NULL;
    double ticks_per_second = converted ? 1 : pow(1000, word_index(TIME_UNIT_WORDS, unit));
    convert_times(file->rows.times, file->rows.count, ticks_per_second, offset);
    convert_times(file->end_times, file->rows.count, ticks_per_second, offset);
    return true;
}

// Both the sensor and the world, which is the sensor's first pose, change: Tr P Tr^-1.
static bool calibrate(const char *path, icp_trajectory *estimate, failure *error) {
    icp_pose to_camera;
    if (!read_calibration(path, &to_camera, error)) {
        failure_add_context(error, "calibration");
        return false;
    }
    icp_pose to_lidar = icp_pose_inverse(to_camera);
    for (size_t i = 0; i < estimate->count; i++) {
        estimate->poses[i] =
            icp_pose_compose(to_camera, icp_pose_compose(estimate->poses[i], to_lidar));
    }
    return true;
}

bool prepare_evaluation(const icp_trajectory *estimate, const icp_trajectory *truth,
                        const cJSON *parameters, evaluation *job, failure *error) {
    if (!take_parameters(parameters, job, error)) {
        return false;
    }
    const cJSON *settings = job->parameters;
    int content = word_index(CONTENT_WORDS, json_text(settings, "truth_holds"));
    const char *calibration = json_text(settings, "calibration");
    return take_side(settings, "estimate", estimate, ONLY_POSES,
                     json_number(settings, "time_offset", 0), &job->estimate, error) &&
           take_side(settings, "truth", truth, (pose_content)content, 0, &job->truth, error) &&
           (calibration == NULL || calibrate(calibration, &job->estimate.rows, error));
}
