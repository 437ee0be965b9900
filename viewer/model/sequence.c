#include "viewer/model/sequence.h"

#include "core/statistics.h"

#include <stdlib.h>

enum {
    MOST_SCANS = 100000,
    SCAN_POINTS = 2000, // of one scan
    SCAN_PAIRS = 400,
    ALL_POINTS = 2500000, // of all scans together
    ALL_PAIRS = 1000000,
    FIRST_MAP_POINTS = 100000, // the map may grow evenly from the one to the other
    LAST_MAP_POINTS = 800000
};

void sequence_append(sequence *series, sequence *part) {
    if (part->result != NULL) {
        cJSON_Delete(series->result);
        series->result = part->result;
        series->total = part->total;
        series->sorting = part->sorting;
        part->result = NULL;
    }
    for (size_t i = 0; i < part->count; i++) {
        series->scans = with_room(series->scans, series->count, sizeof(shown_scan));
        series->scans[series->count++] = part->scans[i];
    }
    for (map_level level = 0; level < LEVELS_OF_MAP; level++) {
        for (size_t i = 0; i < part->map[level].count; i++) {
            add_point(&series->map[level], part->map[level].points[i]);
        }
    }
    part->count = 0;
    sequence_clear(part);
}

void sequence_clear(sequence *series) {
    for (size_t i = 0; i < series->count; i++) {
        recording_free(series->scans[i].made);
    }
    for (map_level level = 0; level < LEVELS_OF_MAP; level++) {
        icp_cloud_free(&series->map[level]);
    }
    free(series->scans);
    cJSON_Delete(series->result);
    *series = (sequence){0};
}

static void add_scan(sequence *part, const odometry_job *job, growing_map *map, true_path *truth) {
    size_t total = scan_count(job->scans);
    const icp_frame *ended = &job->frames[job->estimate.count - 1];
    shown_scan scan = {begin_scan_recording(job, smaller(SCAN_POINTS, ALL_POINTS / total),
                                            smaller(SCAN_PAIRS, ALL_PAIRS / total)),
                       ended->tracking,
                       NAN,
                       latest_true_pose(truth, job),
                       {map->counts[FLOOR], map->counts[WALLS], map->counts[CEILING]}};
    end_scan_recording(scan.made, job);
    scan.condition_number = scan.made->sample.count > 0 ? ended->state.condition_number : NAN;
    measure_errors(scan.made->frames, &scan.truth);
    part->scans = with_room(part->scans, part->count, sizeof scan);
    part->scans[part->count++] = scan;
    if (ended->tracking != ICP_NO_SCAN) {
        size_t growth = (LAST_MAP_POINTS - FIRST_MAP_POINTS) * job->estimate.count / total;
        map->voxel = map->voxel > 0 ? map->voxel : scan.made->spacing;
        grow_map(map, icp_odometry_scan(job->odometry), ended->state.pose,
                 FIRST_MAP_POINTS + growth, part->map);
    }
}

// The first scan with points settles the dimension and the settings, also for those before it.
static void describe_sequence(sequence *part, const odometry_job *job) {
    const cJSON *lesson = scans_case(job->scans);
    part->result = has_more_frames(job) ? cJSON_CreateObject() : odometry_result(job);
    part->total = scan_count(job->scans);
    part->sorting = sorting_of(job);
    cJSON_DeleteItemFromObjectCaseSensitive(part->result, "history");
    json_set(part->result, "parameters", cJSON_Duplicate(job->parameters, true));
    if (lesson != NULL) {
        json_set(part->result, "case", describe_case(json_text(job->parameters, "case"), lesson));
    }
    for (size_t i = 0; i < part->count; i++) {
        part->scans[i].made->sample.dimension = job->settings.dimension;
    }
}

static bool record_scans(odometry_job *job, true_path *truth, sequence_listener *listener,
                         void *context, failure *error) {
    sequence part = {0};
    growing_map map = {0};
    bool good = true;
    while (good && has_more_frames(job)) {
        bool first = map.voxel == 0;
        good = begin_frame(job, error) && finish_frame(job, error);
        if (good) {
            add_scan(&part, job, &map, truth);
        }
        if (good && map.voxel > 0) {
            if (first || !has_more_frames(job)) {
                describe_sequence(&part, job);
            }
            good = listener(context, &part) || FAIL(error, "abandoned");
        }
    }
    icp_cells_free(&map.taken);
    sequence_clear(&part);
    return good;
}

bool record_sequence(const cJSON *asked, sequence_listener *listener, void *context,
                     failure *error) {
    odometry_job job;
    true_path *truth = NULL;
    bool good = open_odometry(&(request){asked, NULL, 0}, &job, error) &&
                (scan_count(job.scans) <= MOST_SCANS ||
                 REFUSE(error, "view shows up to %d scans, and these are %zu; add frames=%d",
                        MOST_SCANS, scan_count(job.scans), MOST_SCANS)) &&
                open_true_path(&job, &truth, error) &&
                record_scans(&job, truth, listener, context, error);
    close_true_path(truth);
    odometry_job_free(&job);
    return good;
}

void rerun_free(rerun *again) {
    cJSON_Delete(again->asked);
    odometry_job_free(&again->job);
    again->asked = NULL;
}

// Ends with the wanted scan begun, or else the last.
static bool rerun_to_scan(const order *wanted, rerun *again, iteration_watcher *watcher,
                          void *context, failure *error) {
    odometry_job *job = &again->job;
    if (!cJSON_Compare(again->asked, wanted->request, true) || !has_more_frames(job) ||
        job->estimate.count > wanted->scan) {
        rerun_free(again);
        again->asked = cJSON_Duplicate(wanted->request, true);
        if (!open_odometry(&(request){again->asked, NULL, 0}, job, error)) {
            return false;
        }
    }
    bool good = true;
    while (good && job->estimate.count < smaller(wanted->scan, scan_count(job->scans) - 1)) {
        good = begin_frame(job, error) && finish_frame(job, error) &&
               (!watcher || watcher(context, (int)job->estimate.count) || FAIL(error, "abandoned"));
    }
    return good && begin_frame(job, error);
}

recording *record_iterations(const order *wanted, rerun *again, iteration_watcher *watcher,
                             void *context, failure *error) {
    odometry_job *job = &again->job;
    recording *made = NULL;
    if (rerun_to_scan(wanted, again, watcher, context, error)) {
        made = begin_scan_recording(job, SCAN_POINTS, SCAN_PAIRS);
        icp_run *run = job->odometry ? icp_odometry_run(job->odometry) : NULL;
        for (bool more = run != NULL; more; more = icp_run_step(run)) {
            add_scan_pose(made, job, icp_run_state(run));
        }
    }
    if (made == NULL || !finish_frame(job, error)) {
        recording_free(made);
        rerun_free(again);
        return NULL;
    }
    end_scan_recording(made, job);
    return made;
}
