// The two laser messages of CARMEN. Both end in: ipc_time host logger_time.
#include "core/algebra.h"
#include "io/carmen.h"
#include "io/number.h"

const char *const laser_message_names[LASER_MESSAGES] = {"FLASER", "ROBOTLASER1"};

enum { POSE_FIELDS = 3, ENDING_FIELDS = 3, MOTION_FIELDS = 4 };
static const double FLASER_NO_RETURN = 80;

static bool take_numbers(span *line, double *numbers, size_t count, failure *error) {
    for (size_t i = 0; i < count; i++) {
        span word = next_word(line);
        if (is_empty(word)) {
            return REFUSE(error, "the line is cut off");
        }
        if (!parse_number(word, &numbers[i])) {
            return REFUSE(error, "\"%s\" is not a number", excerpt(word).text);
        }
    }
    return true;
}

static bool take_finite(span *line, double *numbers, size_t count, failure *error) {
    bool good = take_numbers(line, numbers, count, error);
    for (size_t i = 0; good && i < count; i++) {
        good =
            fabs(numbers[i]) < 1e30 || REFUSE(error, "%g is no angle, place or time", numbers[i]);
    }
    return good;
}

static size_t count_words(span line) {
    size_t count = 0;
    while (!is_empty(next_word(&line))) {
        count++;
    }
    return count;
}

static void skip_words(span *line, size_t count) {
    for (size_t i = 0; i < count; i++) {
        next_word(line);
    }
}

static bool take_ranges(span *line, laser_readings *laser, failure *error) {
    span word = next_word(line);
    uint64_t count = 0;
    if (!parse_count(word, &count) || count < 1 || count > MAX_BEAMS) {
        return REFUSE(error, "the number of readings must be from 1 to %d, not \"%s\"", MAX_BEAMS,
                      excerpt(word).text);
    }
    laser->count = (size_t)count;
    return take_numbers(line, laser->ranges, laser->count, error);
}

// The laser's pose, then the robot's and from `least` to `most` other fields, then the ending.
static bool take_pose_and_time(span line, size_t least, size_t most, laser_readings *laser,
                               failure *error) {
    size_t fields = count_words(line);
    size_t fixed = 2 * POSE_FIELDS + ENDING_FIELDS;
    if (fields < fixed + least || fields > fixed + most) {
        return REFUSE(error, "%zu fields follow the %zu readings, not %zu", fields, laser->count,
                      fixed + most);
    }
    double pose[POSE_FIELDS];
    double time = 0;
    if (!take_finite(&line, pose, POSE_FIELDS, error)) {
        return false;
    }
    skip_words(&line, fields - POSE_FIELDS - ENDING_FIELDS);
    if (!take_finite(&line, &time, 1, error)) {
        return false;
    }
    laser->time = time;
    laser->pose =
        (icp_pose){icp_rotation_from_angles((icp_vector){0, 0, pose[2]}), {pose[0], pose[1], 0}};
    return true;
}

// The message has no angles. CARMEN knows them from the number of readings.
static double flaser_step_deg(size_t count) {
    static const struct {
        size_t count;
        double step;
    } SCANNERS[] = {{180, 1}, {360, 0.5}, {400, 0.25}};
    for (size_t i = 0; i < sizeof SCANNERS / sizeof *SCANNERS; i++) {
        if (count == SCANNERS[i].count || count == SCANNERS[i].count + 1) {
            return SCANNERS[i].step;
        }
    }
    return count > 1 ? 180 / (double)(count - 1) : 0;
}

static bool parse_flaser(span line, laser_readings *laser, failure *error) {
    if (!take_ranges(&line, laser, error)) {
        return false;
    }
    laser->first_angle = -PI / 2;
    laser->step = flaser_step_deg(laser->count) * DEGREE;
    laser->max_range = FLASER_NO_RETURN;
    return take_pose_and_time(line, 0, 0, laser, error);
}

// Older logs leave out the number of remissions, or the turn axis, or both.
static bool parse_robot_laser(span line, laser_readings *laser, failure *error) {
    enum { TYPE, START, FIELD_OF_VIEW, RESOLUTION, MAX_RANGE, ACCURACY, REMISSION_MODE, HEAD };
    double head[HEAD];
    if (!take_finite(&line, head, HEAD, error) || !take_ranges(&line, laser, error)) {
        return false;
    }
    laser->first_angle = head[START];
    laser->step = head[RESOLUTION];
    // A laser of 81.92 m reports 81.91 for no return.
    laser->max_range = head[MAX_RANGE] > 0 ? 0.998 * head[MAX_RANGE] : FLASER_NO_RETURN;
    size_t fields = count_words(line);
    size_t needed = 2 * POSE_FIELDS + MOTION_FIELDS + ENDING_FIELDS;
    span rest = line;
    uint64_t remissions = 0;
    if (fields > needed && parse_count(next_word(&rest), &remissions) &&
        remissions < fields - needed) {
        skip_words(&line, 1 + (size_t)remissions);
    }
    return take_pose_and_time(line, MOTION_FIELDS, MOTION_FIELDS + 1, laser, error);
}

bool parse_laser_line(span line, laser_message kind, laser_readings *laser, failure *error) {
    return (kind == FLASER ? parse_flaser : parse_robot_laser)(line, laser, error);
}
