#include "io/carmen.h"

#include "core/algebra.h"
#include "io/number.h"
#include "io/unpack.h"

#include <stdlib.h>

enum { BINS_PER_METRE = 100, BINS = 80 * BINS_PER_METRE, SURVEY_FIRST = 64, SURVEY_EVERY = 16 };
static const double SHORTEST_READING = 0.05; // lasers report errors as tiny ranges
static const double LEAST_CHANGE = 0.05;

typedef struct {
    size_t bins[BINS + 1]; // the last takes all readings beyond
    size_t beams;          // of the last scan counted, which these describe too:
    icp_vector place;
    double mean_range;
} histogram;

// Returns the name of the message, and leaves the rest in `line`. Empty at the end of the log.
static span next_message(carmen_log *log, span *line) {
    while (!next_filled_line(&log->lines, line)) {
        size_t size = read_line(log->stream, &log->buffer, &log->capacity);
        if (size == 0) {
            return span_of("");
        }
        log->lines.rest = skip_byte_order_mark((span){log->buffer, log->buffer + size});
    }
    return next_word(line);
}

static laser_message kind_named(span name) {
    if (is_word(name, "flaser")) {
        return FLASER;
    }
    return is_word(name, "robotlaser1") ? ROBOTLASER1 : LASER_MESSAGES;
}

static size_t fullest(const size_t *bins, size_t first, size_t end) {
    size_t most = 0;
    for (size_t i = first; i < end; i++) {
        most = bins[i] > most ? bins[i] : most;
    }
    return most;
}

// No log says how its laser marks a beam that hit nothing: by 81.83, 50.0, or about 51.06. But such
// readings are the greatest, and they pile up on one value, where real ones thin out with range.
static double find_no_return(const histogram *seen) {
    const size_t *bins = seen->bins;
    enum { LEAST_RANGE = 3 * BINS_PER_METRE, FAR = 50 * BINS_PER_METRE };
    size_t top = BINS;
    while (top > 0 && bins[top] == 0) {
        top--;
    }
    if (top == BINS || top < LEAST_RANGE) {
        return INFINITY;
    }
    size_t edge = top - top / 200 - 2;
    size_t pile = fullest(bins, edge, top + 1);
    size_t around = 0;
    for (size_t i = edge; i <= top; i++) {
        around += bins[i];
    }
    // A wall that the laser faces squarely makes a small pile too. Far away, losing it costs
    // little.
    size_t by_a_wall = 2 + seen->beams / 16 + 3 * fullest(bins, top - top / 4, edge);
    bool piled = pile > (top < FAR ? by_a_wall : 1) && 2 * pile > around;
    return piled ? (double)edge / BINS_PER_METRE : INFINITY;
}

static size_t bin_of(double range) {
    return range > 0 && isfinite(range) ? (size_t)fmin(range * BINS_PER_METRE + 0.5, BINS) : 0;
}

// A laser that stands still counts once, or else the farthest wall would pile up too.
static void tally(const laser_readings *laser, histogram *seen) {
    double mean_range = 0;
    for (size_t i = 0; i < laser->count; i++) {
        mean_range += (double)bin_of(laser->ranges[i]) / BINS_PER_METRE / (double)laser->count;
    }
    if (distance_between(laser->pose.translation, seen->place) < LEAST_CHANGE &&
        fabs(mean_range - seen->mean_range) < LEAST_CHANGE) {
        return;
    }
    seen->beams = laser->count;
    seen->place = laser->pose.translation;
    seen->mean_range = mean_range;
    for (size_t i = 0; i < laser->count; i++) {
        seen->bins[bin_of(laser->ranges[i])]++;
    }
}

static void survey(carmen_log *log) {
    histogram *seen = allocate_zeroed(1, sizeof *seen);
    span line;
    for (span name = next_message(log, &line); !is_empty(name); name = next_message(log, &line)) {
        laser_message kind = kind_named(name);
        double value = 0;
        if (kind != LASER_MESSAGES) {
            size_t number = log->counts[kind]++;
            if ((number < SURVEY_FIRST || number % SURVEY_EVERY == 0) &&
                parse_laser_line(line, kind, &log->laser, &(failure){0})) {
                tally(&log->laser, seen);
            }
        } else if (is_word(name, "param") && is_word(next_word(&line), "robot_front_laser_max") &&
                   parse_number(next_word(&line), &value) && value > 0) {
            log->max_range = value;
        }
    }
    log->no_return = find_no_return(seen);
    free(seen);
}

bool carmen_open(const char *path, carmen_log *log, failure *error) {
    log->max_range = INFINITY;
    if (!open_unpacked(path, &log->stream, error)) {
        return false;
    }
    char start[256];
    span first_bytes = {start, start + fread(start, 1, sizeof start, log->stream)};
    bool is_text = check_is_text(first_bytes, error);
    if (is_text && fseek(log->stream, 0, SEEK_SET) == 0) {
        survey(log);
    }
    log->kind = log->counts[FLASER] > log->counts[ROBOTLASER1] ? FLASER : ROBOTLASER1;
    log->lines = (line_reader){0};
    log->laser.time = 0;
    if (log->counts[log->kind] == 0) {
        failure reason = is_text ? (failure){true, "it has no FLASER or ROBOTLASER1 line"} : *error;
        return REFUSE(error, "this is neither a folder of scans nor a CARMEN log: %.200s",
                      reason.message);
    }
    return (!ferror(log->stream) && fseek(log->stream, 0, SEEK_SET) == 0) ||
           REFUSE(error, "cannot read all of it");
}

void carmen_close(carmen_log *log) {
    if (log->stream != NULL) {
        fclose(log->stream);
    }
    free(log->buffer);
}

bool carmen_next_readings(carmen_log *log, failure *error) {
    span line;
    for (span name = next_message(log, &line); !is_empty(name); name = next_message(log, &line)) {
        if (kind_named(name) == log->kind) {
            return parse_laser_line(line, log->kind, &log->laser, error);
        }
    }
    return REFUSE(error, "the log has become shorter since it was opened");
}

static void aim_beams(carmen_log *log) {
    const laser_readings *laser = &log->laser;
    if (laser->first_angle != log->direction_first || laser->step != log->direction_step) {
        log->direction_first = laser->first_angle;
        log->direction_step = laser->step;
        log->direction_count = 0;
    }
    for (; log->direction_count < laser->count; log->direction_count++) {
        double angle = laser->first_angle + (double)log->direction_count * laser->step;
        log->directions[log->direction_count] = (icp_vector){cos(angle), sin(angle), 0};
    }
}

bool carmen_points(carmen_log *log, loaded_cloud *loaded, failure *error) {
    const laser_readings *laser = &log->laser;
    double limit = fmin(laser->max_range, fmin(log->max_range, log->no_return));
    icp_cloud cloud = {allocate(laser->count, sizeof(icp_vector)), 0, 2};
    aim_beams(log);
    for (size_t i = 0; i < laser->count; i++) {
        if (laser->ranges[i] > SHORTEST_READING && laser->ranges[i] < limit) {
            cloud.points[cloud.count++] = times(laser->ranges[i], log->directions[i]);
        }
    }
    *loaded = (loaded_cloud){cloud, .columns = 2};
    if (cloud.count == 0) {
        loaded_cloud_free(loaded);
        return REFUSE(error, "none of the %zu beams hit anything", laser->count);
    }
    return true;
}
