// A line of progress on standard error, shown only on a terminal and only if the work is slow.
#ifndef IO_PROGRESS_H
#define IO_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *items;
    size_t done, total;
    double started, updated; // milliseconds
    bool visible;
} progress;

progress progress_start(const char *items, size_t total);
void progress_advance(progress *meter); // by one item
void progress_finish(const progress *meter);

#endif
