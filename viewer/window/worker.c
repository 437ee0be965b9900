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
    double started, reported; // the thread's own
    unsigned tasks, openings; // the window's own
};

static void forget_task(task *old) {
    cJSON_Delete(old->wanted.request);
    free(old->wanted.result_path);
    old->wanted = (order){0};
}

static void forget_news(news *old) {
    recording_free(old->made);
    free(old->map.endings);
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

static void publish(worker *helper, const task *job, news fresh) {
    SDL_LockMutex(helper->lock);
    if (fresh.map.endings != NULL) { // the recording before it may not have been collected yet
        helper->finished.map = fresh.map;
    } else {
        forget_news(&helper->finished);
        helper->finished = fresh;
    }
    helper->finished.number = job->number;
    helper->finished.opening = job->opening;
    SDL_UnlockMutex(helper->lock);
    wake_window();
}

static void perform(worker *helper, const task *given, registration *job) {
    if (given->new_files) {
        registration_free(job);
    }
    helper->started = helper->reported = clock_milliseconds();
    news fresh = {0};
    fresh.made = record(&given->wanted, job, watch, helper, &fresh.error);
    fresh.failed = fresh.made == NULL;
    if (!fresh.failed || is_latest(helper)) {
        publish(helper, given, fresh);
    }
    if (fresh.failed || given->basin == NO_BASIN || given->wanted.request == NULL) {
        return;
    }
    news mapped = {0};
    if (map_basin_of_kind(job, given->basin, is_latest, helper, &mapped.map, &mapped.error)) {
        publish(helper, given, mapped);
    } else {
        forget_news(&mapped);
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

static int work(void *context) {
    registration job = {0};
    task taken;
    while (wait_for_task(context, &taken)) {
        perform(context, &taken, &job);
        forget_task(&taken);
    }
    forget_task(&taken);
    registration_free(&job);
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
    order wanted = {cJSON_Duplicate(side->wanted.request, true),
                    copy_text(side->wanted.result_path), side->wanted.normals};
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
    }
    SDL_LockMutex(helper->lock);
    news fresh = helper->finished;
    helper->finished = (news){0};
    SDL_UnlockMutex(helper->lock);
    side->iteration = SDL_AtomicGet(&helper->iteration);
    if (index >= state->pane_count || fresh.opening != helper->openings) {
        forget_news(&fresh);
        return;
    }
    bool latest = fresh.number == helper->tasks;
    side->busy &= !latest;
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
