// Somebody else's program, run within limits. labs/README.md says what they do not cover.
#ifndef IO_CONFINED_H
#define IO_CONFINED_H

#include "io/failure.h"

#include <stddef.h>

enum { MEMORY_LIMIT_MEGABYTES = 512, LINE_LIMIT = 8 << 20 };

typedef struct {
    long process;
    int input, output; // its standard error goes to its output
    // In milliseconds: the deadline by the clock, the processor time from which that is final, and
    // the processor time that it had at the last look.
    double deadline, enough_work, work_seen;
    bool timed_out, overflowed, ended;
    char *unread;
    size_t size, taken;
} confined;

// Gives a folder and all in it to the user that confined programs run as. Nothing that is
// privileged may write into it afterwards.
void hand_over_folder(const char *folder);

// Runs a shell command in the folder. One confined program can run at a time.
bool confined_start(confined *child, const char *command, const char *folder, double seconds,
                    failure *error);

// Starts the time limit anew.
void confined_allow(confined *child, double seconds);

// Both give up at the deadline, or when the program has ended. A line is valid until the next call.
bool confined_send(confined *child, const char *text, size_t size);
const char *confined_read_line(confined *child);

// Ends it and all that it started. Returns its exit status, or minus the signal that ended it.
int confined_stop(confined *child);

#endif
