// Times in a log can repeat or step back, so they are searched in a sorted copy.
#include "evaluate/evaluate.h"

#include <stdlib.h>

static int compare_stamps(const void *first, const void *second) {
    const stamp *a = first;
    const stamp *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->row > b->row) - (a->row < b->row);
}

bool make_timeline(const double *stamps, size_t count, timeline *line) {
    *line = (timeline){.stamps = malloc(count * sizeof *line->stamps)};
    if (line->stamps == NULL) {
        return false;
    }
    bool sorted = true;
    for (size_t i = 0; i < count; i++) {
        line->stamps[i] = (stamp){stamps[i], i};
        sorted &= i == 0 || stamps[i - 1] <= stamps[i];
    }
    if (!sorted) {
        qsort(line->stamps, count, sizeof *line->stamps, compare_stamps);
    }
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || line->stamps[i].time > line->stamps[line->count - 1].time) {
            line->stamps[line->count++] = line->stamps[i];
        }
    }
    return true;
}

// The last place whose time is not later, or else 0. Widening from the previous answer makes a
// series of rising times cost linear time in all.
static size_t find_place(const timeline *line, double time) {
    size_t low = line->stamps[line->place].time <= time ? line->place : 0;
    size_t reach = 1;
    while (low + reach < line->count && line->stamps[low + reach].time <= time) {
        low += reach;
        reach *= 2;
    }
    for (reach /= 2; reach > 0; reach /= 2) {
        if (low + reach < line->count && line->stamps[low + reach].time <= time) {
            low += reach;
        }
    }
    return low;
}

void stamps_around(timeline *line, double time, stamp *before, stamp *after) {
    line->place = find_place(line, time);
    *before = line->stamps[line->place];
    *after = line->stamps[line->place + (before->time < time && line->place + 1 < line->count)];
}

stamp nearest_stamp(timeline *line, double time) {
    stamp before;
    stamp after;
    stamps_around(line, time, &before, &after);
    double back = time - before.time;
    double ahead = after.time - time;
    return back < ahead || (back == ahead && before.row < after.row) ? before : after;
}
