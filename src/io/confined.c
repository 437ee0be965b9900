#include "io/confined.h"

#include "io/io.h"

#include <stdlib.h>
#include <string.h>

void confined_allow(confined *child, double seconds) {
    child->deadline = clock_milliseconds() + 1000 * seconds;
    child->work_seen = sandbox_work_done(child->box);
    child->enough_work = child->work_seen + 1000 * seconds / 4;
}

// On a busy machine a program may have waited for its turn most of the time, and that is no fault
// of its own. It gets more time while it is at work and has had little of the processor.
static bool is_out_of_time(confined *child) {
    enum { EXTENSION = 500, LEAST_WORK = 2 };
    if (clock_milliseconds() <= child->deadline) {
        return false;
    }
    double work = sandbox_work_done(child->box);
    if (work < child->work_seen + LEAST_WORK || work >= child->enough_work) {
        return true;
    }
    child->work_seen = work;
    child->deadline = clock_milliseconds() + EXTENSION;
    return false;
}

bool confined_start(confined *child, const char *const *arguments, const char *folder,
                    double seconds, failure *error) {
    *child = (confined){.box = sandbox_start(arguments, folder, error)};
    if (child->box == NULL) {
        return false;
    }
    child->unread = allocate(LINE_LIMIT + SANDBOX_CHUNK + 1, 1);
    confined_allow(child, seconds);
    return true;
}

// Waits a moment, and takes in what it has printed. Returns false when no more will come.
// A process that it left behind may keep the pipe open, so the pipe's end is not waited for.
static bool take_output(confined *child, bool also_to_write) {
    bool exited = sandbox_has_exited(child->box);
    size_t count = sandbox_read(child->box, child->unread + child->size, also_to_write);
    child->size += count;
    child->ended = count == 0 && exited;
    child->overflowed = child->size > LINE_LIMIT;
    child->timed_out = !child->ended && is_out_of_time(child);
    return !child->ended && !child->overflowed && !child->timed_out;
}

bool confined_send(confined *child, const char *text, size_t size) {
    while (!child->overflowed) {
        size_t written = 0;
        bool listening = sandbox_write(child->box, text, size, &written);
        text += written;
        size -= written;
        if (size == 0 || !listening || !take_output(child, true)) {
            break;
        }
    }
    return size == 0;
}

const char *confined_read_line(confined *child) {
    char *end = memchr(child->unread + child->taken, '\n', child->size - child->taken);
    if (end == NULL) {
        child->size -= child->taken;
        memmove(child->unread, child->unread + child->taken, child->size);
        child->taken = 0;
    }
    for (bool more = !child->overflowed; end == NULL && more;) {
        size_t searched = child->size;
        more = take_output(child, false);
        end = memchr(child->unread + searched, '\n', child->size - searched);
    }
    if (end == NULL && (child->size == 0 || !child->ended)) {
        return NULL;
    }
    end = end ? end : child->unread + child->size++; // the last line need not end
    *end = '\0';
    const char *line = child->unread + child->taken;
    if (end > line && end[-1] == '\r') {
        end[-1] = '\0';
    }
    child->taken = (size_t)(end - child->unread) + 1;
    return child->timed_out ? NULL : line;
}

int confined_stop(confined *child) {
    int status = sandbox_stop(child->box);
    free(child->unread);
    child->box = NULL;
    child->unread = NULL;
    return status;
}
