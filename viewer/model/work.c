// Takes in what was worked out for a pane, whichever thread did the work.
#include "viewer/model/viewer.h"

#include <stdlib.h>

camera fitted_camera(const viewer *state, camera direction) {
    const recording *shown[PANES];
    int count = 0;
    for (int i = 0; i < state->pane_count; i++) {
        shown[count] = state->panes[i].shown;
        count += shown[count] != NULL;
    }
    return count > 0 ? fit_camera(direction, shown, count, true) : direction;
}

// The camera moves only for a new scene. While settings change, it must hold still.
void accept_recording(viewer *state, int index, recording *made) {
    pane *side = &state->panes[index];
    bool first = side->shown == NULL;
    recording_free(side->shown);
    side->shown = made;
    if (!side->busy && !side->stale) {
        cJSON_Delete(side->working);
        side->working = cJSON_Duplicate(side->wanted.request, true);
    }
    if (first && !state->eye_given) {
        bool turned = index > 0 && state->panes[0].shown != NULL;
        state->eye =
            fitted_camera(state, turned ? state->eye : usual_direction(made->sample.dimension));
    }
    if (state->panes[0].shown != NULL && state->panes[state->pane_count - 1].shown != NULL) {
        state->eye_given =
            false; // it was meant for what the command line opened, not for later scenes
    }
    if ((size_t)state->inspected >= made->sample.count) {
        state->inspected = -1;
    }
}

// The controls go back to what is on the screen.
void accept_failure(viewer *state, int index, const failure *error) {
    pane *side = &state->panes[index];
    state->notice = phrase_of("%s", error->message);
    if (side->working != NULL) {
        cJSON_Delete(side->wanted.request);
        side->wanted.request = cJSON_Duplicate(side->working, true);
    } else if (side->shown == NULL) {
        state->refused = side->from_command_line;
        for (; state->pane_count > index; state->pane_count--) {
            close_pane(&state->panes[state->pane_count - 1]);
        }
        state->active = 0;
    }
    if (state->pane_count == 0) {
        open_gallery(state);
    }
}

void accept_basin(pane *side, basin map) {
    free(side->map.endings);
    side->map = map;
}

bool map_basin_of_kind(const registration *job, basin_kind kind, still_wanted *wanted,
                       void *context, basin *map, failure *error) {
    return map_basin(job, kind == X_AND_Y ? ICP_X : ICP_YAW, kind == ANGLE_AND_X ? ICP_X : ICP_Y,
                     wanted, context, map, error);
}

bool work_at_once(viewer *state, failure *error) {
    registration job = {0};
    bool good = true;
    for (int i = 0; good && i < state->pane_count; i++) {
        pane *side = &state->panes[i];
        recording *made = record(&side->wanted, &job, NULL, NULL, error);
        side->stale = false;
        good = made != NULL;
        if (good) {
            accept_recording(state, i, made);
        }
        if (good && state->basin_shown != NO_BASIN) {
            good = side->wanted.request
                       ? map_basin_of_kind(&job, state->basin_shown, NULL, NULL, &side->map, error)
                       : REFUSE(error, "basin: a saved result cannot be run from other starts");
        }
    }
    registration_free(&job);
    return good;
}
