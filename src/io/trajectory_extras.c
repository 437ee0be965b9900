// What KITTI keeps beside its poses: times.txt and calib.txt.
#include "core/algebra.h"
#include "io/number.h"
#include "io/trajectory_layout.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CALIBRATION_BYTES = 1 << 20, MAX_TIMES_BYTES = 1 << 29 };

static bool next_content(line_reader *lines, span *line) {
    while (next_filled_line(lines, line)) {
        if (!strip_comment(line)) {
            return true;
        }
    }
    return false;
}

static bool parse_times(span text, double *stamps, size_t poses, failure *error) {
    line_reader lines = {.rest = skip_byte_order_mark(text)};
    size_t count = 0;
    for (span line; next_content(&lines, &line);) {
        text_row row;
        split_row(line, ';', &row);
        span cell = row.end - row.first == 1 ? row.fields[row.first] : trim(line);
        bool is_title = count == 0 && !is_number(cell) && !is_digit(*trim(line).begin);
        if (row.end == 0 || is_title) {
            continue;
        }
        double time = 0;
        char mark = '\0';
        if (!parse_marked_number(cell, &time, &mark) || !(fabs(time) <= 1e30)) {
            return REFUSE(error, "line %zu: \"%s\" is not one time in seconds", lines.number,
                          excerpt(line).text);
        }
        if (count < poses) {
            stamps[count] = time;
        }
        count++;
    }
    return count == poses || REFUSE(error, "it has %zu times for %zu poses", count, poses);
}

bool read_times(const char *path, icp_trajectory *trajectory, failure *error) {
    char *text = NULL;
    if (!read_text(path, MAX_TIMES_BYTES, &text, error)) {
        return false;
    }
    free(trajectory->times);
    trajectory->times = allocate_zeroed(trajectory->count, sizeof *trajectory->times);
    bool read = parse_times(span_of(text), trajectory->times, trajectory->count, error);
    free(text);
    if (!read) {
        failure_add_context(error, path);
    }
    return read;
}

// The odometry benchmark has Tr; the object and tracking ones add a rectifying rotation; the raw
// recordings have R and T.
typedef enum { WHOLE_POSE, RECTIFICATION, ROTATION, TRANSLATION, ENTRIES } calibration_entry;

static const struct {
    const char *key;
    calibration_entry entry;
    int count;
} KEYS[] = {{"tr", WHOLE_POSE, 12},
            {"tr_velo_to_cam", WHOLE_POSE, 12},
            {"tr_velo_cam", WHOLE_POSE, 12},
            {"r0_rect", RECTIFICATION, 9},
            {"r_rect", RECTIFICATION, 9},
            {"r", ROTATION, 9},
            {"t", TRANSLATION, 3}};

typedef struct {
    double numbers[ENTRIES][12];
    size_t line[ENTRIES]; // 0 if absent
} calibration;

static bool read_entry(span values, int count, size_t line, double *numbers, failure *error) {
    text_row row;
    split_row(values, choose_separator(values), &row);
    if (row.end - row.first != count) {
        return REFUSE(error, "line %zu: expected %d numbers, but found %d", line, count,
                      row.end - row.first);
    }
    for (int i = 0; i < count; i++) {
        if (!read_number(row.fields[row.first + i], line, &numbers[i], error)) {
            return false;
        }
        if (!(fabs(numbers[i]) <= 1e30)) {
            return REFUSE(error, "line %zu: number %d is not finite, or beyond 1e30", line, i + 1);
        }
    }
    return true;
}

static bool read_entries(span text, calibration *found, failure *error) {
    line_reader lines = {.rest = skip_byte_order_mark(text)};
    for (span line; next_content(&lines, &line);) {
        line = trim(line);
        span key = {line.begin, line.begin + strcspn(line.begin, ": \t,;\r\n")};
        span values = {key.end + (*key.end == ':'), line.end};
        for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
            calibration_entry entry = KEYS[i].entry;
            if (!is_word(key, KEYS[i].key)) {
                continue;
            }
            if (found->line[entry] != 0) {
                return REFUSE(error, "line %zu repeats line %zu", lines.number, found->line[entry]);
            }
            found->line[entry] = lines.number;
            if (!read_entry(values, KEYS[i].count, lines.number, found->numbers[entry], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool pose_from_parts(const double *r, const double *t, size_t line, icp_pose *pose,
                            failure *error) {
    double rows[] = {r[0], r[1], r[2], t[0], r[3], r[4], r[5], t[1], r[6], r[7], r[8], t[2]};
    return pose_from_rows(rows, line, pose, error);
}

static bool combine_entries(const calibration *found, icp_pose *pose, failure *error) {
    const size_t *line = found->line;
    if (line[WHOLE_POSE] == 0 && (line[ROTATION] == 0 || line[TRANSLATION] == 0)) {
        return REFUSE(error, "no line starts with Tr: or Tr_velo_to_cam:, nor two with R: and T:");
    }
    icp_pose rectify = icp_pose_identity();
    bool good = line[WHOLE_POSE] != 0
                    ? pose_from_rows(found->numbers[WHOLE_POSE], line[WHOLE_POSE], pose, error)
                    : pose_from_parts(found->numbers[ROTATION], found->numbers[TRANSLATION],
                                      line[ROTATION], pose, error);
    if (!good ||
        (line[RECTIFICATION] != 0 && !pose_from_parts(found->numbers[RECTIFICATION], (double[3]){0},
                                                      line[RECTIFICATION], &rectify, error))) {
        return false;
    }
    *pose = icp_pose_compose(rectify, *pose);
    pose->rotation = icp_rotation_repair(pose->rotation);
    return true;
}

bool read_calibration(const char *path, icp_pose *camera_from_lidar, failure *error) {
    char *text = NULL;
    if (!read_text(path, MAX_CALIBRATION_BYTES, &text, error)) {
        return false;
    }
    calibration found = {0};
    bool read = read_entries(span_of(text), &found, error) &&
                combine_entries(&found, camera_from_lidar, error);
    free(text);
    if (!read) {
        failure_add_context(error, path);
    }
    return read;
}
