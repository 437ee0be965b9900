// A run of odometry, in the form that the viewer draws. It arrives scan by scan. To bound its
// memory, a longer sequence keeps fewer points of each scan.
#ifndef VIEWER_MODEL_SEQUENCE_H
#define VIEWER_MODEL_SEQUENCE_H

#include "core/cells.h"
#include "run/odometry_job.h"
#include "viewer/model/recording.h"

// By height from the sensor, so that the ceiling can be taken off. 2D has only walls.
typedef enum { FLOOR, WALLS, CEILING, LEVELS_OF_MAP } map_level;

// How a method sorts its accepted pairs.
typedef enum { UNSORTED, BY_NORMAL, BY_PLANARITY } pair_sorting;

typedef struct {
    recording *made; // of the last pose alone; its target holds the partners in the map
    icp_tracking tracking;
    double condition_number;
    typed_pose truth;
    size_t map_before[LEVELS_OF_MAP]; // the map only grows, so these counts give its past
} shown_scan;

typedef struct {
    cJSON *result; // without the history; until the end, only the case and the parameters
    size_t total;  // of scans, when all have come
    pair_sorting sorting;
    shown_scan *scans;
    size_t count;
    icp_cloud map[LEVELS_OF_MAP];
} sequence;

static inline icp_pose pose_of_scan(const sequence *series, size_t index) {
    return series->scans[index].made->frames[0].pose;
}

// sequence.c
void sequence_append(sequence *series, sequence *part); // leaves `part` empty
void sequence_clear(sequence *series);

// Takes what is new by sequence_append. Returning false abandons the run.
typedef bool sequence_listener(void *context, sequence *part);
bool record_sequence(const cJSON *asked, sequence_listener *listener, void *context,
                     failure *error);

// The odometry is deterministic, so a scan's iterations come from running it again. Starts zeroed,
// and goes on from where it is if that lies before the scan.
typedef struct {
    cJSON *asked;
    odometry_job job;
} rerun;

// `watcher`, which may be NULL, is told of each scan on the way. Returns NULL on failure.
recording *record_iterations(const order *wanted, rerun *again, iteration_watcher *watcher,
                             void *context, failure *error);
void rerun_free(rerun *again);

// scan_recording.c: of the scan between begin_frame and the next.
recording *begin_scan_recording(const odometry_job *job, size_t most_points, size_t most_pairs);
void add_scan_pose(recording *made, const odometry_job *job, const icp_state *state);
void end_scan_recording(recording *made, const odometry_job *job); // after finish_frame
pair_sorting sorting_of(const odometry_job *job);

// growing_map.c: a point for each voxel. Starts zeroed but for the voxel.
typedef struct {
    double voxel;
    cell_table taken;
    size_t counts[LEVELS_OF_MAP];
} growing_map;

// Adds the points that are new to `added`, until the whole map has `most`.
void grow_map(growing_map *map, const icp_cloud *scan, icp_pose pose, size_t most,
              icp_cloud added[LEVELS_OF_MAP]);
void add_point(icp_cloud *cloud, icp_vector point); // to a cloud that grows only through this

// true_path.c: the truth of each scan in turn, from a case or a file.
typedef struct true_path true_path;
bool open_true_path(const odometry_job *job, true_path **path, failure *error);
typed_pose latest_true_pose(true_path *path, const odometry_job *job);
void close_true_path(true_path *path);

// preview.c: the plan of a canned sequence, with its walls as target and its path as source.
recording *preview_sequence(const char *name);

#endif
