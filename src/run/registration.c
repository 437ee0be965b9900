// The steps from parameters to a finished, judged registration.
#include "run/registration.h"

#include "core/algebra.h"

#include <stdlib.h>
#include <string.h>

// Source points times iterations: about 500 MB of JSON.
#define MAX_TRACED_PAIRS 25e6

// The parameters are checked before the core sees them, so only memory can fail there.
static bool succeeded(icp_status status, failure *error) {
    return status == ICP_OK || OUT_OF_MEMORY(error);
}

static int threads_of(const registration *job) {
    return (int)json_number(job->parameters, "threads", 0);
}

static bool require_points(const registration *job, cloud_side side, size_t needed,
                           const char *reason, failure *error) {
    const prepared_cloud *cloud = &job->clouds[side];
    size_t finite = cloud->loaded.cloud.count;
    return cloud->used.count >= needed ||
           REFUSE(error,
                  "%s: %zu points read, %zu finite, %zu outside piles, %zu after downsampling with "
                  "voxel=%g; %s at least %zu",
                  side_name(side), finite + cloud->loaded.dropped, finite,
                  finite - cloud->piles.left_out, cloud->used.count,
                  json_number(job->parameters, "voxel", 0), reason, needed);
}

static bool prepare_cloud(registration *job, cloud_side side, failure *error) {
    prepared_cloud *cloud = &job->clouds[side];
    double voxel = json_number(job->parameters, "voxel", 0);
    return succeeded(icp_cloud_downsample(&cloud->loaded.cloud, voxel, &cloud->piles, &cloud->used),
                     error) &&
           require_points(job, side, 3, "registration needs", error) &&
           succeeded(icp_scan_create(&cloud->used, threads_of(job), &cloud->scan), error);
}

static bool prepare_clouds(registration *job, failure *error) {
    for (cloud_side side = SOURCE; side < SIDES && json_flag(job->parameters, "drop_piles");
         side++) {
        job->clouds[side].piles = icp_cloud_find_piles(&job->clouds[side].loaded.cloud);
    }
    choose_voxel(job);
    return prepare_cloud(job, SOURCE, error) && prepare_cloud(job, TARGET, error);
}

static bool search_for_start(registration *job, failure *error) {
    return !json_is_word(job->parameters, "init", "global") ||
           succeeded(icp_find_global_pose(job->clouds[SOURCE].scan, job->clouds[TARGET].scan,
                                          threads_of(job), &job->init.pose),
                     error);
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

static bool estimate_normals(registration *job, cloud_side side, failure *error) {
    bool needed =
        (side == SOURCE ? icp_needs_source_normals : icp_needs_target_normals)(&job->settings);
    int neighbors = (int)json_number(job->parameters, "neighbors", 0);
    return !needed ||
           (require_points(job, side, (size_t)neighbors,
                           "with this value of neighbors, normals need", error) &&
            succeeded(icp_scan_estimate_normals(job->clouds[side].scan, neighbors, threads_of(job)),
                      error));
}

static bool record(registration *job, const icp_state *state, failure *error) {
    snapshot *entry = &job->history[job->history_count++];
    size_t count = job->clouds[SOURCE].used.count;
    *entry = (snapshot){*state, NULL};
    entry->state.pairs = NULL;
    bool traced = json_flag(job->parameters, "trace");
    if (!traced && job->settings.method != ICP_GENZ) {
        return true;
    }
    if (traced && (double)count * (double)job->history_count > MAX_TRACED_PAIRS) {
        return REFUSE(error,
                      "trace: %zu points at %zu poses are over the limit of %.0f pairs; raise "
                      "voxel or lower max_iterations",
                      count, job->history_count, MAX_TRACED_PAIRS);
    }
    entry->kept_pairs = malloc(count * sizeof *entry->kept_pairs);
    if (entry->kept_pairs == NULL) {
        return OUT_OF_MEMORY(error);
    }
    entry->state.pairs = memcpy(entry->kept_pairs, state->pairs, count * sizeof *state->pairs);
    return true;
}

static void forget_history(registration *job) {
    for (; job->history_count > 0; job->history_count--) {
        free(job->history[job->history_count - 1].kept_pairs);
    }
    free(job->history);
}

static bool iterate(registration *job, failure *error) {
    forget_history(job);
    job->history = malloc(((size_t)job->settings.max_iterations + 1) * sizeof *job->history);
    icp_run *run = NULL;
    bool good = (job->history != NULL || OUT_OF_MEMORY(error)) &&
                succeeded(icp_run_create(job->clouds[SOURCE].scan, job->clouds[TARGET].scan,
                                         &job->settings, job->init.pose, &run),
                          error) &&
                record(job, icp_run_state(run), error);
    while (good && icp_run_step(run)) {
        good = record(job, icp_run_state(run), error);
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

// Where clouds overlap only in part, a wide threshold can drag a good start away. If the start
// turns out to fit better than the end, the run is made again without the wide stages.
static bool rescue_good_start(registration *job, icp_judge *judge, failure *error) {
    bool dragged = false;
    if (job->wide_start && !succeeded(icp_judge_prefers(judge, job->init.pose, &dragged), error)) {
        return false;
    }
    if (!dragged) {
        return true;
    }
    narrow_thresholds(job);
    return read_settings(job, error) && iterate(job, error) &&
           succeeded(icp_judge_pose(judge, final_state(job), &job->diagnosis), error);
}

static bool judge(registration *job, double *mark, failure *error) {
    icp_judge *judge = NULL;
    bool good = succeeded(icp_judge_create(job->clouds[SOURCE].scan, job->clouds[TARGET].scan,
                                           threads_of(job), &judge),
                          error) &&
                succeeded(icp_judge_pose(judge, final_state(job), &job->diagnosis), error);
    job->milliseconds.diagnosis = lap(mark);
    good = good && rescue_good_start(job, judge, error);
    job->milliseconds.registration += lap(mark);
    good = good && (!json_flag(job->parameters, "rivals") ||
                    succeeded(icp_judge_rivals(judge, &job->diagnosis), error));
    job->milliseconds.rivals = lap(mark);
    icp_judge_destroy(judge);
    return good;
}

bool run_registration(const request *asked, registration *job, failure *error) {
    *job = (registration){.notes = cJSON_CreateArray()};
    double mark = clock_milliseconds();
    if (!merge_parameters(asked, &job->parameters, &job->case_file, error) ||
        !load_inputs(job, error)) {
        return false;
    }
    job->milliseconds.read = lap(&mark);
    if (!prepare_clouds(job, error) || !search_for_start(job, error) ||
        !choose_settings(job, error) || !read_settings(job, error) ||
        !estimate_normals(job, SOURCE, error) || !estimate_normals(job, TARGET, error) ||
        !iterate(job, error)) {
        return false;
    }
    job->milliseconds.registration = lap(&mark);
    return judge(job, &mark, error);
}

void registration_free(registration *job) {
    cJSON_Delete(job->parameters);
    cJSON_Delete(job->case_file);
    cJSON_Delete(job->notes);
    for (cloud_side side = SOURCE; side < SIDES; side++) {
        icp_scan_destroy(job->clouds[side].scan);
        icp_cloud_free(&job->clouds[side].used);
        icp_cloud_free(&job->clouds[side].loaded.cloud);
    }
    forget_history(job);
}
