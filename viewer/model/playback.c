// Moving through a sequence. The first pane holds it, and shows one of its scans. The second pane
// is never drawn: it works out the iterations of a scan, which the first then shows instead.
#include "core/statistics.h"
#include "viewer/model/viewer.h"

size_t current_scan(const viewer *state) {
    size_t last = sequence_of(state)->count - 1;
    return smaller(in_iterations(state) ? state->panes[1].wanted.scan
                                        : (size_t)(timeline_position(state) / PHASES),
                   last);
}

bool has_iterations(const viewer *state) {
    return state->panes[1].shown != NULL && state->panes[0].shown == state->panes[1].shown;
}

// Earlier drift is not this registration's fault, so the true motion goes on from the estimate.
static void judge_iterations(recording *made, const sequence *series, size_t index) {
    const shown_scan *scan = &series->scans[index];
    if (made->truth.given || index == 0 || !scan->truth.given || !scan[-1].truth.given) {
        return;
    }
    icp_pose motion = icp_pose_compose(icp_pose_inverse(scan[-1].truth.pose), scan->truth.pose);
    made->truth =
        (typed_pose){icp_pose_compose(pose_of_scan(series, index - 1), motion), .given = true};
    for (size_t i = 0; i < made->frame_count; i++) {
        measure_errors(&made->frames[i], &made->truth);
    }
}

void show_current_scan(viewer *state) {
    const sequence *series = sequence_of(state);
    const pane *detail = &state->panes[1];
    if (series->count == 0) {
        return;
    }
    size_t index = current_scan(state);
    state->panes[0].shown = series->scans[index].made;
    if (detail->shown != NULL && index == smaller(detail->wanted.scan, series->total - 1)) {
        judge_iterations(detail->shown, series, index);
        state->panes[0].shown = detail->shown;
    }
    if (state->aim == FOLLOWING) {
        state->eye.centre = pose_of_scan(series, index).translation;
    } else if (state->aim == WHOLE_PATH) {
        state->eye = fit_path(state->eye, series);
    }
}

void aim_camera(viewer *state, camera_aim aim) {
    state->aim = aim;
    state->eye = camera_beside_sensor(state->eye, sequence_of(state));
    show_current_scan(state);
}

void accept_scans(viewer *state, sequence *part) {
    sequence *series = &state->panes[0].series;
    bool first = series->count == 0;
    sequence_append(series, part);
    if (first && !state->eye_given) {
        state->eye = camera_beside_sensor(path_direction(series), series);
    }
    state->eye_given = false;
    show_current_scan(state);
}

void open_iterations(viewer *state, size_t scan) {
    state->panes[0].shown = NULL;
    close_pane(&state->panes[1]);
    state->panes[1] = (pane){
        {cJSON_Duplicate(state->panes[0].wanted.request, true), .kind = ONE_SCAN, .scan = scan},
        .stale = true,
        .new_files = true};
    show_current_scan(state);
}

void toggle_iterations(viewer *state) {
    size_t scan = current_scan(state);
    if (in_iterations(state)) {
        close_pane(&state->panes[1]);
        state->phases = false;
        jump_to(state, PHASES * (double)scan);
        show_current_scan(state);
    } else {
        open_iterations(state, scan);
        jump_to(state, 0);
    }
}

static void go_to_scan(viewer *state, size_t scan) {
    if (in_iterations(state)) {
        open_iterations(state, scan);
    }
    jump_to(state, in_iterations(state) ? 0 : PHASES * (double)scan);
}

void step_scan(viewer *state, int direction) {
    size_t scan = current_scan(state) + (size_t)direction;
    if (scan < sequence_of(state)->count) {
        go_to_scan(state, scan);
    }
}

void find_failed_stretch(viewer *state, int direction) {
    const sequence *series = sequence_of(state);
    for (size_t i = current_scan(state) + (size_t)direction; i < series->count;
         i += (size_t)direction) {
        const shown_scan *scan = &series->scans[i];
        if (scan->tracking != ICP_TRACKED && (i == 0 || scan[-1].tracking != scan->tracking)) {
            go_to_scan(state, i);
            return;
        }
    }
    state->notice = phrase_of("No %s stretch has failed.", direction > 0 ? "later" : "earlier");
}

// The camera and the scan stay, so that the outcomes can be compared.
void step_preset(viewer *state, int direction) {
    cJSON *before = cJSON_Duplicate(state->panes[0].wanted.request, true);
    cJSON *asked = cJSON_Duplicate(before, true);
    const char *preset = json_text(json_get(sequence_of(state)->result, "parameters"), "preset");
    json_set_text(asked, "preset", word_after(PRESET_WORDS, preset, direction).text);
    jump_to(state, PHASES * (double)current_scan(state));
    state->phases = false;
    state->eye_given = true;
    open_pane(state, 0, asked, NULL);
    state->panes[0].wanted.kind = WHOLE_SEQUENCE;
    state->panes[0].working = before;
}
