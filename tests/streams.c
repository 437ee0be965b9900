#include "streams.h"

#include <stdlib.h>
#include <string.h>

phrase with_double_quotes(const char *json) {
    phrase text = phrase_of("%s", json);
    for (char *at = strchr(text.text, '\''); at != NULL; at = strchr(at, '\'')) {
        *at = '"';
    }
    return text;
}

static void release_points(void *points) {
    loaded_cloud_free(points);
    free(points);
}

static void release_stream(void *stream) {
    close_scans(stream);
}

__attribute__((format(printf, 1, 0))) static scan_stream *
try_scans(const char *format, va_list values, failure *error) {
    phrase members;
    vsnprintf(members.text, sizeof members.text, format, values);
    cJSON *parameters = cJSON_Parse(with_double_quotes(phrase_of("{%s}", members.text).text).text);
    assert_non_null(parameters);
    scan_stream *stream = NULL;
    bool opened = open_scans(kept_until_exit(parameters), &stream, error);
    release_at_exit(stream, release_stream);
    return opened ? stream : NULL;
}

scan_stream *scans_of(const char *format, ...) {
    va_list values;
    va_start(values, format);
    failure error;
    scan_stream *stream = try_scans(format, values, &error);
    va_end(values);
    if (stream == NULL) {
        fail_msg("%s", error.message);
    }
    return stream;
}

failure refusal_of_scans(const char *format, ...) {
    va_list values;
    va_start(values, format);
    failure error;
    scan_stream *stream = try_scans(format, values, &error);
    va_end(values);
    assert_null(stream);
    assert_true(error.bad_input);
    return error;
}

scan_record take_scan(scan_stream *stream) {
    scan_record record;
    assert_true(next_scan(stream, &record));
    release_at_exit(copy_of(&record.points, 1, sizeof record.points), release_points);
    return record;
}
