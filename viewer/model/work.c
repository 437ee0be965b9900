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
    if (side->wanted.kind == ONE_SCAN) {
        show_current_scan(state);
        return;
    }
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
    if (side->wanted.kind == ONE_SCAN) {
        close_pane(side);
    } else if (side->working != NULL) {
        cJSON_Delete(side->wanted.request);
        side->wanted.request = cJSON_Duplicate(side->working, true);
        if (in_sequence(state)) { // whose scans are gone, and have to come again
            cJSON *asked = cJSON_Duplicate(side->working, true);
            open_pane(state, 0, asked, NULL);
            side->wanted.kind = WHOLE_SEQUENCE;
        }
    } else if (side->shown == NULL) {
        state->refused = side->from_command_line;
        for (int i = index; i < PANES; i++) {
            close_pane(&state->panes[i]);
        }
        state->pane_count = index;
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

static bool collect_scans(void *series, sequence *part) {
    sequence_append(series, part);
    return true;
}

static bool run_sequence_at_once(viewer *state, failure *error) {
    sequence whole = {0};
    rerun again = {0};
    pane *detail = &state->panes[1];
    bool good = record_sequence(state->panes[0].wanted.request, collect_scans, &whole, error);
    if (good && in_iterations(state)) {
        detail->shown = record_iterations(&detail->wanted, &again, NULL, NULL, error);
        good = detail->shown != NULL;
    }
    if (good) {
        accept_scans(state, &whole);
    }
    sequence_clear(&whole);
    rerun_free(&again);
    return good;
}

bool work_at_once(viewer *state, failure *error) {
    if (in_sequence(state)) {
        return run_sequence_at_once(state, error);
    }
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
