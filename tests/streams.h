// Opens a stream of scans inside the test program.
#ifndef TESTS_STREAMS_H
#define TESTS_STREAMS_H

#include "results.h"
#include "run/scans.h"

// The parameters are the members of a JSON object, with single quotes for double ones. The stream
// and the points of each scan are freed when the test program exits.
scan_stream *scans_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
failure refusal_of_scans(const char *format, ...) __attribute__((format(printf, 1, 2)));
scan_record take_scan(scan_stream *stream);

phrase with_double_quotes(const char *json);

#endif
