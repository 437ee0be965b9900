// Writes a stream of scans as a folder that `odometry`, `evaluate` and other tools read.
#ifndef RUN_SAVE_SCANS_H
#define RUN_SAVE_SCANS_H

#include "run/scans.h"

// Refuses a folder that holds anything, and leaves it empty after a failure. `output` is a file
// that will be written later, or NULL. Adds the counts and the paths to `summary`.
bool save_scans(scan_stream *stream, const char *folder, const char *format, const char *output,
                cJSON *summary, failure *error);

#endif
