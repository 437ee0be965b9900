#include "io/interrupts.h"

#include "io/io.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { MOST_WATCHED = 16 };
static _Atomic(const char *) watched_paths[MOST_WATCHED];

void watch_temporary(const char *path, bool watched) {
    for (int i = 0; path != NULL && i < MOST_WATCHED; i++) {
        const char *expected = watched ? NULL : path;
        if (atomic_compare_exchange_strong(&watched_paths[i], &expected, watched ? path : NULL)) {
            return;
        }
    }
}

static void remove_watched(void) {
    for (int i = 0; i < MOST_WATCHED; i++) {
        const char *path = atomic_exchange(&watched_paths[i], NULL);
        if (path != NULL) {
            remove_file(path);
        }
    }
}

static atomic_int patient, interrupted;

void postpone_interrupt(void) {
    patient = 1;
}

bool was_interrupted(void) {
    return interrupted != 0;
}

static bool take_interrupt(void) {
    if (patient && interrupted++ < 2) { // `timeout` sends each signal twice
        return false;
    }
    remove_watched();
    return true;
}

void discard_outputs_on_interrupt(void) {
    prepare_process(take_interrupt);
    atexit(remove_watched);
}
