// Somebody else's program, run within limits. labs/README.md says what they do not cover.
#ifndef IO_CONFINED_H
#define IO_CONFINED_H

#include "io/system/sandbox.h"

enum { LINE_LIMIT = 8 << 20 };

typedef struct {
    sandbox *box;
    // In milliseconds: the deadline by the clock, the processor time from which that is final, and
    // the processor time that it had at the last look.
    double deadline, enough_work, work_seen;
    bool timed_out, overflowed, ended;
    char *unread;
    size_t size, taken;
} confined;

// Runs the arguments, which end with NULL, in the folder. One confined program can run at a time.
bool confined_start(confined *child, const char *const *arguments, const char *folder,
                    double seconds, failure *error);

// Starts the time limit anew.
void confined_allow(confined *child, double seconds);

// Both give up at the deadline, or when the program has ended. A line is valid until the next call.
bool confined_send(confined *child, const char *text, size_t size);
const char *confined_read_line(confined *child);

// Ends it and all that it started. Returns its exit status, which is negative after a crash.
int confined_stop(confined *child);

#endif
