// The laser scans of a CARMEN log, one at a time. docs/sequences.md describes what is read.
#ifndef IO_CARMEN_H
#define IO_CARMEN_H

#include "io/io.h"
#include "io/text.h"

typedef enum { FLASER, ROBOTLASER1, LASER_MESSAGES } laser_message;
extern const char *const laser_message_names[LASER_MESSAGES];

enum { MAX_BEAMS = 1 << 14 };

// One line of the log. Beam i points at first_angle + i * step.
typedef struct {
    size_t count;
    double first_angle, step, max_range;
    double ranges[MAX_BEAMS];
    icp_pose pose; // the laser's, by wheel odometry
    double time;
} laser_readings;

// carmen_line.c: reads what follows the name of the message.
bool parse_laser_line(span line, laser_message kind, laser_readings *laser, failure *error);

typedef struct {
    FILE *stream;
    char *buffer;
    size_t capacity;
    line_reader lines; // its number is that of the last scan

    size_t counts[LASER_MESSAGES];
    laser_message kind; // the one that is read, since a log may hold each scan in both
    double max_range;   // by a PARAM line
    double no_return;   // readings from here on pile up at the log's greatest; or infinity
    laser_readings laser;

    icp_vector directions[MAX_BEAMS]; // kept from scan to scan
    size_t direction_count;
    double direction_first, direction_step;
} carmen_log;

// Goes through the log once, to count its scans and to learn how it marks a beam without a return.
// Messages leave out the path. Call carmen_close afterwards, whatever this returns.
bool carmen_open(const char *path, carmen_log *log, failure *error);
void carmen_close(carmen_log *log);

// Reads the next line of the log's kind into log->laser, and gives its points in the laser's frame.
// After a failure the log goes on with the line after it.
bool carmen_next_readings(carmen_log *log, failure *error);
bool carmen_points(carmen_log *log, loaded_cloud *loaded, failure *error);

#endif
