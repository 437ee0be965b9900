// The steps from parameters to a finished, judged registration.
#include "run/registration.h"

#include "core/algebra.h"

#include <stdlib.h>

static bool search_for_start(registration *job, failure *error) {
    prepared_pair *pair = &job->pair;
    if (!json_is_word(job->parameters, "init", "global")) {
        return true;
    }
    pair->global.given =
        pair->global.given ||
        succeeded(icp_find_global_pose(pair->clouds[SOURCE].scan, pair->clouds[TARGET].scan,
                                       threads_of(job), &pair->global.pose),
                  error);
    job->init.pose = pair->global.pose;
    return pair->global.given;
}

// Settings come from the parameters alone, so a result's parameters are sure to reproduce it.
static bool read_settings(registration *job, failure *error) {
    const cJSON *given = job->parameters;
    icp_settings *settings = &job->settings;
    *settings = (icp_settings){
        .method = (icp_method)word_index(METHOD_WORDS, json_text(given, "method")),
        .thresholds = {json_number(given, "threshold", 0)},
        .stages = 1,
        .max_iterations = (int)json_number(given, "max_iterations", 0),
        .translation_tolerance = json_number(given, "translation_tolerance", 0),
        .rotation_tolerance = json_number(given, "rotation_tolerance_deg", 0) * DEGREE,
        .kernel = (icp_kernel)word_index(KERNEL_WORDS, json_text(given, "kernel")),
        .kernel_scale = json_number(given, "kernel_scale", 0),
        .kernel_adaptive = json_flag(given, "kernel_adaptive"),
        .trim = json_number(given, "trim", 0),
        .degeneracy = (icp_degeneracy)word_index(DEGENERACY_WORDS, json_text(given, "degeneracy")),
        .remap_threshold = json_number(given, "remap_threshold", 0),
        .cell = json_number(given, "cell", 0),
        .planarity_threshold = json_number(given, "planarity_threshold", 0),
        .alpha = json_number(given, "alpha", -1),
        .threads = threads_of(job)};
    if (cJSON_IsArray(json_get(given, "threshold"))) {
        settings->stages =
            json_read_numbers(json_get(given, "threshold"), settings->thresholds, ICP_MAX_STAGES);
    }
    for (int stage = 1; stage < settings->stages; stage++) {
        if (settings->thresholds[stage] > settings->thresholds[stage - 1]) {
            return REFUSE(error,
                          "threshold: a list must run from coarse to fine, such as [2, 0.5]");
        }
    }
    return read_words(json_get(given, "lock"), AXIS_WORDS, &settings->lock, error);
}

static bool record(registration *job, const icp_state *state, bool traced, failure *error) {
    snapshot *entry = &job->history[job->history_count++];
    size_t count = job->pair.clouds[SOURCE].used.count;
    bool genz = job->settings.method == ICP_GENZ;
    *entry = (snapshot){*state, traced || genz ? pair_classes(state->pairs, count, genz) : NULL};
    entry->state.pairs = NULL;
    if (traced && (double)count * (double)job->history_count > MAX_TRACED_PAIRS) {
        return REFUSE(error,
                      "trace: %zu points at %zu poses are over the limit of %.0f pairs; raise "
                      "voxel or lower max_iterations",
                      count, job->history_count, MAX_TRACED_PAIRS);
    }
    if (traced) {
        entry->state.pairs = copy_of(state->pairs, count, sizeof *state->pairs);
    }
    return job->observer == NULL || job->observer(job->observer_context, job, state) ||
           FAIL(error, "the run was abandoned");
}

static void forget_history(registration *job) {
    for (size_t i = 0; i < job->history_count; i++) {
        free((void *)job->history[i].state.pairs);
        free(job->history[i].classes);
    }
    free(job->history);
    job->history = NULL;
    job->history_count = 0;
}

static bool iterate(registration *job, failure *error) {
    forget_history(job);
    job->history = allocate((size_t)job->settings.max_iterations + 1, sizeof *job->history);
    bool traced = json_flag(job->parameters, "trace");
    icp_run *run = NULL;
    bool good =
        succeeded(icp_run_create(job->pair.clouds[SOURCE].scan, job->pair.clouds[TARGET].scan,
                                 &job->settings, job->init.pose, &run),
                  error) &&
        record(job, icp_run_state(run), traced, error);
    while (good && icp_run_step(run)) {
        good = record(job, icp_run_state(run), traced, error);
    }
    icp_run_destroy(run);
    return good;
}

// Returns the time since `*mark`, and moves the mark to now.
static double lap(double *mark) {
    double before = *mark;
    *mark = clock_milliseconds();
    return round(1000 * (*mark - before)) / 1000;
}

static bool judge_pose(registration *job, failure *error) {
    prepared_pair *pair = &job->pair;
    icp_state state = state_to_judge(job);
    return (pair->judge != NULL ||
            succeeded(icp_judge_create(pair->clouds[SOURCE].scan, pair->clouds[TARGET].scan,
                                       threads_of(job), &pair->judge),
                      error)) &&
           succeeded(icp_judge_pose(pair->judge, &state, &job->diagnosis), error);
}

// Where clouds overlap only in part, a wide threshold can drag a good start away. If the start
// turns out to fit better than the end, the run is made again without the wide stages.
static bool rescue_good_start(registration *job, failure *error) {
    icp_judge *judge = job->pair.judge;
    bool dragged = false;
    if (job->wide_start && !succeeded(icp_judge_prefers(judge, job->init.pose, &dragged), error)) {
        return false;
    }
    if (!dragged) {
        return true;
    }
    narrow_thresholds(job);
    return read_settings(job, error) && iterate(job, error) && judge_pose(job, error);
}

static bool judge(registration *job, double *mark, failure *error) {
    job->milliseconds.diagnosis = job->milliseconds.rivals = 0;
    if (!job->wide_start && recall_diagnosis(job)) { // a wide start may still need its rescue
        return true;
    }
    bool good = judge_pose(job, error);
    job->milliseconds.diagnosis = lap(mark);
    good = good && rescue_good_start(job, error);
    job->milliseconds.registration += lap(mark);
    good = good && (!json_flag(job->parameters, "rivals") ||
                    succeeded(icp_judge_rivals(job->pair.judge, &job->diagnosis), error));
    job->milliseconds.rivals = lap(mark);
    if (good) {
        remember_diagnosis(job);
    }
    return good;
}

static bool get_clouds_ready(registration *job, double *mark, failure *error) {
    bool kept = keep_or_forget_pair(job);
    bool good = kept || load_clouds(job, error);
    job->milliseconds.read = lap(mark);
    return good && (kept || prepare_pair(job, error));
}

static void forget_run(registration *job) {
    cJSON_Delete(job->parameters);
    cJSON_Delete(job->notes);
    job->parameters = job->notes = NULL;
    job->wide_start = false;
    forget_history(job);
}

static bool register_and_judge(registration *job, double *mark, failure *error) {
    if (!read_settings(job, error) || !estimate_normals(job, SOURCE, error) ||
        !estimate_normals(job, TARGET, error) || !iterate(job, error)) {
        return false;
    }
    job->milliseconds.registration = lap(mark);
    return judge(job, mark, error);
}

bool run_registration(const request *asked, registration *job, failure *error) {
    double mark = clock_milliseconds();
    forget_run(job);
    if (!merge_parameters(asked, &job->parameters, &job->lesson, error) ||
        !load_poses(job, error) || !get_clouds_ready(job, &mark, error) ||
        !search_for_start(job, error)) {
        return false;
    }
    choose_settings(job);
    return register_and_judge(job, &mark, error);
}

bool restart_registration(const request *change, registration *job) {
    failure ignored;
    typed_pose last = job->init;
    if (!apply_request(change, icp_parameters, job->parameters, &ignored) ||
        !load_poses(job, &ignored) || job->init.planar != last.planar ||
        job->init.matrix_for_2d != last.matrix_for_2d) { // these two can decide the dimension
        return false;
    }
    double mark = clock_milliseconds();
    if (!search_for_start(job, &ignored)) {
        return false;
    }
    choose_thresholds(job);
    return register_and_judge(job, &mark, &ignored);
}

void registration_free(registration *job) {
    forget_run(job);
    forget_case(&job->lesson);
    forget_pair(&job->pair);
}
