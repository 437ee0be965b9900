#include "io/progress.h"

#include "io/io.h"
#include "io/system.h"

progress progress_start(const char *items, size_t total) {
    double now = clock_milliseconds();
    return (progress){items, 0, total, now, now, is_terminal(stderr)};
}

void progress_advance(progress *meter) {
    meter->done++;
    if (!meter->visible || clock_milliseconds() < meter->updated + 100) {
        return;
    }
    meter->updated = clock_milliseconds();
    double seconds_each = (meter->updated - meter->started) / 1000 / (double)meter->done;
    fprintf(stderr, "\r%zu of %zu %s, %.0f s to go   ", meter->done, meter->total, meter->items,
            seconds_each * (double)(meter->total - meter->done));
}

void progress_finish(const progress *meter) {
    if (meter->visible) {
        fprintf(stderr, "\r%zu %s in %.1f s%20s\n", meter->done, meter->items,
                (clock_milliseconds() - meter->started) / 1000, "");
    }
}
