// The positions and errors of a result that was saved without them.
#ifndef VIEWER_COMMANDS_TRACES_H
#define VIEWER_COMMANDS_TRACES_H

#include "run/json.h"
#include "run/words.h"

// Makes `positions` and `errors` as `evaluate trace=true` would, for the caller to delete.
// `positions` may have a `time` of its own. If a file is gone or has changed, `missing` says so:
// odometry then has no truth, and for `evaluate` the trace is NULL.
bool make_trace(const cJSON *result, cJSON **traced, phrase *missing, failure *error);

#endif
