// A finished run, in the form that the viewer draws. It comes from a job or from a saved result,
// and owns all of its memory, so one thread can make the next while another draws this one.
#ifndef VIEWER_MODEL_RECORDING_H
#define VIEWER_MODEL_RECORDING_H

#include "run/basin.h"

// The first four of MEASURE_WORDS.
typedef enum { RESIDUAL, COVERAGE, ROTATION_ERROR, TRANSLATION_ERROR, MEASURES } measure;

typedef struct {
    int32_t target; // the nearest point, even if it was too far
    float distance, weight;
    char class; // a letter of a result's `classes`
} shown_pair;

static inline bool is_rejected(const shown_pair *pair) {
    return pair->class == 'f' || pair->class == 't';
}

typedef struct {
    icp_pose pose;
    double measures[MEASURES], threshold, alpha; // NaN where unknown
    shown_pair *pairs;                           // one per point of the sample
} frame;

typedef struct {
    cJSON *result; // without the history and the trace
    icp_cloud clouds[SIDES];
    icp_extent extent;   // of the source
    icp_vector centroid; // of the source
    icp_piles piles;     // in the source
    double spacing;      // between the target's points
    icp_patch *patches;  // of the target; NULL unless normals were asked for
    typed_pose truth;

    // The source points whose pairs are kept: all of them, unless the cloud is large.
    icp_cloud sample;
    size_t *sample_indices;
    icp_scan *sample_scan;

    frame *frames;
    size_t frame_count;
} recording;

typedef enum { ONE_PAIR, WHOLE_SEQUENCE, ONE_SCAN } order_kind;

// What to record: a run of `icp` or `odometry`, or else a saved result.
typedef struct {
    cJSON *request;
    char *result_path;
    bool normals;
    order_kind kind;
    size_t scan; // of ONE_SCAN
} order;

// Is told of every iteration. Returning false abandons the run.
typedef bool iteration_watcher(void *context, int iteration);

// `job` keeps its clouds from one call to the next. `watcher` may be NULL. Returns NULL on failure.
recording *record(const order *wanted, registration *job, iteration_watcher *watcher, void *context,
                  failure *error);
void recording_free(recording *made);

static inline const frame *last_frame(const recording *made) {
    return &made->frames[made->frame_count - 1];
}

// replay.c
bool read_recording(const order *wanted, recording *made, failure *error);

// recording.c, for replay.c: these fill a recording whose clouds are set.
bool choose_sample(recording *made, size_t most_frames, failure *error);
void add_frame(recording *made, const icp_scan *target, icp_pose pose, const icp_pair *pairs,
               bool genz);
void read_measures(frame *into, const cJSON *entry);
void measure_errors(frame *into, const typed_pose *truth);

// A new cloud of at most so many of the points, and a new list of their `indices` unless NULL.
icp_cloud sample_of(const icp_cloud *cloud, size_t most, size_t **indices);

#endif
