#include "viewer/window/worker.h"

#include <SDL.h>
#include <stdlib.h>

// While a start is dragged, every run is out of date at once. Quick ones are still worth showing.
enum { PATIENCE_MILLISECONDS = 80, REPORT_MILLISECONDS = 150 };

typedef struct {
    order wanted;
    basin_kind basin;
    bool new_files;
    unsigned number, opening; // of the task, and of the pane that it is for
} task;

typedef struct {
    recording *made;
    basin map;
    sequence scans; // that have come since the last exchange
    bool failed;
    failure error;
    unsigned number, opening;
} news;

struct worker {
    SDL_Thread *thread;
    SDL_mutex *lock; // guards the members down to `finished`
    SDL_cond *called;
    task next;
    bool busy, stopping;
    news finished;

    SDL_atomic_t has_next, iteration;

    // The thread's own:
    double started, reported;
    task current;
    registration job;
    rerun again;

    // The window's own:
    unsigned tasks, openings;
    bool has_pane;
};

static void forget_task(task *old) {
    cJSON_Delete(old->wanted.request);
    free(old->wanted.result_path);
    old->wanted = (order){0};
}

static void forget_news(news *old) {
    recording_free(old->made);
    free(old->map.endings);
    sequence_clear(&old->scans);
    *old = (news){0};
}

static void wake_window(void) {
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static bool is_latest(void *context) {
    return !SDL_AtomicGet(&((worker *)context)->has_next);
}

static bool watch(void *context, int iteration) {
    worker *helper = context;
    double now = clock_milliseconds();
    if (now > helper->reported + REPORT_MILLISECONDS) {
        helper->reported = now;
        SDL_AtomicSet(&helper->iteration, iteration);
        wake_window();
    }
    return is_latest(helper) || now < helper->started + PATIENCE_MILLISECONDS;
}

// A basin or a failure joins what the same task has made before, which may not have been collected.
static void publish(worker *helper, news fresh) {
    news *waiting = &helper->finished;
    SDL_LockMutex(helper->lock);
    if (waiting->number != helper->current.number) {
        forget_news(waiting);
    }
    sequence_append(&waiting->scans, &fresh.scans);
    waiting->made = fresh.made ? fresh.made : waiting->made;
    waiting->map = fresh.map;
    waiting->failed = fresh.failed;
    waiting->error = fresh.error;
    waiting->number = helper->current.number;
    waiting->opening = helper->current.opening;
    SDL_UnlockMutex(helper->lock);
}

static bool pass_on_scans(void *context, sequence *part) {
    worker *helper = context;
    bool first = part->result != NULL;
    publish(helper, (news){.scans = *part});
    *part = (sequence){0};
    if (first) {
        wake_window();
    }
    return watch(helper, 0);
}

static void map_starts(worker *helper) {
    news mapped = {0};
    if (map_basin_of_kind(&helper->job, helper->current.basin, is_latest, helper, &mapped.map,
                          &mapped.error)) {
        publish(helper, mapped);
        wake_window();
    } else {
        forget_news(&mapped);
    }
}

static void perform(worker *helper) {
    const order *wanted = &helper->current.wanted;
    if (helper->current.new_files) {
        registration_free(&helper->job);
    }
    helper->started = helper->reported = clock_milliseconds();
    news fresh = {0};
    if (wanted->kind == WHOLE_SEQUENCE) {
        fresh.failed = !record_sequence(wanted->request, pass_on_scans, helper, &fresh.error);
    } else {
        fresh.made = wanted->kind == ONE_SCAN
                         ? record_iterations(wanted, &helper->again, watch, helper, &fresh.error)
                         : record(wanted, &helper->job, watch, helper, &fresh.error);
        fresh.failed = fresh.made == NULL;
    }
    if (!fresh.failed || is_latest(helper)) {
        publish(helper, fresh);
        wake_window();
    }
    if (!fresh.failed && helper->current.basin != NO_BASIN && wanted->request != NULL) {
        map_starts(helper);
    }
}

// Returns false when the thread is to end.
static bool wait_for_task(worker *helper, task *taken) {
    SDL_LockMutex(helper->lock);
    while (is_latest(helper)) {
        helper->busy = false;
        SDL_CondWait(helper->called, helper->lock);
    }
    *taken = helper->next;
    helper->next = (task){0};
    SDL_AtomicSet(&helper->has_next, false);
    bool goes_on = !helper->stopping;
    SDL_UnlockMutex(helper->lock);
    return goes_on;
}

static bool is_empty(const order *wanted) {
    return wanted->request == NULL && wanted->result_path == NULL;
}

static int work(void *context) {
    worker *helper = context;
    while (wait_for_task(helper, &helper->current)) {
        if (!is_empty(&helper->current.wanted)) {
            perform(helper);
        }
        forget_task(&helper->current);
    }
    forget_task(&helper->current);
    registration_free(&helper->job);
    rerun_free(&helper->again);
    return 0;
}

worker *worker_start(void) {
    worker *helper = allocate_zeroed(1, sizeof *helper);
    helper->lock = SDL_CreateMutex();
    helper->called = SDL_CreateCond();
    if (helper->lock != NULL && helper->called != NULL) {
        helper->thread = SDL_CreateThreadWithStackSize(work, "registration", 8 << 20, helper);
    }
    if (helper->thread == NULL) {
        worker_stop(helper);
        return NULL;
    }
    return helper;
}

static void call(worker *helper, task given, bool stop) {
    SDL_LockMutex(helper->lock);
    given.new_files |= helper->next.new_files;
    forget_task(&helper->next);
    helper->next = given;
    helper->busy = true;
    helper->stopping = stop;
    SDL_AtomicSet(&helper->iteration, -1);
    SDL_AtomicSet(&helper->has_next, true);
    SDL_CondSignal(helper->called);
    SDL_UnlockMutex(helper->lock);
}

void worker_stop(worker *helper) {
    if (helper != NULL) {
        call(helper, (task){0}, true);
        SDL_WaitThread(helper->thread, NULL);
        forget_news(&helper->finished);
        SDL_DestroyCond(helper->called);
        SDL_DestroyMutex(helper->lock);
        free(helper);
    }
}

static void submit(worker *helper, viewer *state, int index) {
    pane *side = &state->panes[index];
    order wanted = side->wanted;
    wanted.request = cJSON_Duplicate(wanted.request, true);
    wanted.result_path = copy_text(wanted.result_path);
    helper->openings += side->new_files;
    call(helper,
         (task){wanted, side->map.endings == NULL ? state->basin_shown : NO_BASIN, side->new_files,
                ++helper->tasks, helper->openings},
         false);
    side->stale = side->new_files = false;
    side->busy = true;
}

void worker_exchange(worker *helper, viewer *state, int index) {
    pane *side = &state->panes[index];
    if (side->stale) {
        submit(helper, state, index);
    } else if (helper->has_pane && is_empty(&side->wanted)) {
        call(helper, (task){0}, false); // ends what is no longer wanted
    }
    helper->has_pane = !is_empty(&side->wanted);
    SDL_LockMutex(helper->lock);
    news fresh = helper->finished;
    helper->finished = (news){0};
    SDL_UnlockMutex(helper->lock);
    side->iteration = SDL_AtomicGet(&helper->iteration);
    if (!helper->has_pane || fresh.opening != helper->openings) {
        forget_news(&fresh);
        return;
    }
    bool latest = fresh.number == helper->tasks;
    if (fresh.scans.count > 0) {
        accept_scans(state, &fresh.scans);
    }
    side->busy &= !latest || (side->series.count < side->series.total && !fresh.failed);
    if (fresh.made != NULL) {
        accept_recording(state, index, fresh.made);
    }
    if (fresh.map.endings != NULL && latest) {
        accept_basin(side, fresh.map);
    } else {
        free(fresh.map.endings);
    }
    if (fresh.failed && latest) {
        accept_failure(state, index, &fresh.error);
    }
}

bool worker_is_busy(worker *helper) {
    SDL_LockMutex(helper->lock);
    bool busy = helper->busy || helper->finished.number != 0;
    SDL_UnlockMutex(helper->lock);
    return busy;
}
