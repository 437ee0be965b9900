// The scans of a sequence, one at a time: from a folder, a CARMEN log or a simulated case.
#ifndef RUN_SCANS_H
#define RUN_SCANS_H

#include "io/io.h"
#include "run/fields.h"

typedef struct {
    phrase name;         // of its file, or its place in a log
    loaded_cloud points; // in the sensor's frame; none if it could not be read
    failure why_empty;
    double time; // seconds
    bool has_wheels, has_truth;
    icp_pose wheels; // the sensor's pose by wheel odometry, in a frame of its own
    icp_pose truth;  // at the middle of the sweep, in the frame of the first scan
} scan_record;

typedef struct scan_stream scan_stream;

// Takes `scans`, or else `case` with `seed`, `noise` and `distortion`; and `frames` and `rate`.
// Refuses input that has no scan. Call close_scans afterwards, whatever this returns.
bool open_scans(const cJSON *parameters, scan_stream **stream, failure *error);
void close_scans(scan_stream *stream);

size_t scan_count(const scan_stream *stream);
const cJSON *scans_case(const scan_stream *stream); // the case file, or NULL

// A list of sentences on what was passed over or taken for granted.
const cJSON *scans_notes(const scan_stream *stream);
// Whether this file belongs with the scans, and must then not be written.
bool scans_include(const scan_stream *stream, const char *path);

// False at the end. The caller frees record->points.
bool next_scan(scan_stream *stream, scan_record *record);

#endif
