// Runs `icp` inside the test program and reads its result.
#ifndef TESTS_RESULTS_H
#define TESTS_RESULTS_H

#include "clouds.h"
#include "run/registration.h"

#define METHODS 6
extern const char *const method_names[METHODS];

cJSON *kept_until_exit(cJSON *json);

// The arguments are key=value words, as on the command line. The result is printed and parsed
// again, and is freed when the test program exits.
const cJSON *icp(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The same with these two clouds, written to files.
const cJSON *icp_on(icp_cloud source, icp_cloud target, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// The message with which such arguments are refused as bad input.
failure refusal(const char *format, ...) __attribute__((format(printf, 1, 2)));

// "source=... target=...", after writing the files.
phrase cloud_arguments(icp_cloud source, icp_cloud target);

// The 4x4 matrix as JSON without blanks.
phrase pose_text(icp_pose pose);

// A path is keys and list positions with dots between, such as "history.0.rmse".
const cJSON *item_at(const cJSON *result, const char *path);
double number_at(const cJSON *result, const char *path); // NaN for null
const char *text_at(const cJSON *result, const char *path);
int length_at(const cJSON *result, const char *path);
icp_pose pose_of(const cJSON *result);

void assert_errors_below(const cJSON *result, double degrees, double distance);
void assert_same_json(const cJSON *first, const cJSON *second);

#define assert_verdict(result, verdict) assert_string_equal(text_at(result, "verdict"), verdict)
#define assert_stop(result, stop) assert_string_equal(text_at(result, "stop"), stop)

#endif
