// A thread that registers for one pane, so that the window never waits.
#ifndef VIEWER_WINDOW_WORKER_H
#define VIEWER_WINDOW_WORKER_H

#include "viewer/model/viewer.h"

typedef struct worker worker;

// Whenever it has news, it pushes an SDL_USEREVENT. Returns NULL if no thread can be started.
worker *worker_start(void);
void worker_stop(worker *helper);

// Hands the pane what is finished, and the thread what has changed. Only the latest change counts.
void worker_exchange(worker *helper, viewer *state, int index);

// Whether a recording, a basin or a scan is still to come.
bool worker_is_busy(worker *helper);

#endif
