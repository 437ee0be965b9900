// One table of keys. Every button presses one of them, and the help lists them.
#include "viewer/model/viewer.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// An action is told which of its keys was pressed, counting from 0. Keys come in pairs, less and
// more, or in fours: left, right, down, up.
static int sign_of(int which) {
    return which % 2 ? 1 : -1;
}

static icp_vector along_screen(const viewer *state, int which, double distance) {
    icp_matrix axes = camera_axes(state->eye);
    return times(sign_of(which) * distance, which < 2 ? axes.x : axes.y);
}

static void step(viewer *state, int which) {
    if (state->gallery) {
        int stride = which < 2 ? sign_of(which) : -GALLERY_COLUMNS * sign_of(which);
        gallery_page page = page_of(state);
        state->chosen_tile =
            page.first + (state->chosen_tile - page.first + stride + page.count) % page.count;
    } else if (which < 2) {
        step_timeline(state, sign_of(which));
    } else if (in_sequence(state) && active_recording(state) != NULL) {
        step_scan(state, sign_of(which));
    }
}

static void turn_page(viewer *state, int which) {
    (void)which;
    state->chosen_tile = state->chosen_tile < state->pair_tiles ? state->pair_tiles : 0;
}

static void enter_or_leave_scan(viewer *state, int which) {
    (void)which;
    toggle_iterations(state);
}

static void jump_to_failure(viewer *state, int which) {
    find_failed_stretch(state, sign_of(which));
}

static void change_preset(viewer *state, int which) {
    step_preset(state, sign_of(which));
}

static void follow_or_survey(viewer *state, int which) {
    aim_camera(state, which ? WHOLE_PATH : FOLLOWING);
}

static void play(viewer *state, int which) {
    (void)which;
    if (state->gallery) {
        open_tile(state, state->chosen_tile);
    } else {
        toggle_playing(state);
    }
}

static void go_to_an_end(viewer *state, int which) {
    jump_to(state, which ? INFINITY : 0);
}

static void split_phases(viewer *state, int which) {
    (void)which;
    if (over_scans(state)) {
        toggle_iterations(state);
    }
    state->phases = !state->phases;
    jump_to(state, PHASES * floor(state->position / PHASES));
}

static void shift_start(viewer *state, int which) {
    icp_vector shift = along_screen(state, which, active_recording(state)->extent.radius / 10);
    move_start(state, start_of(&state->panes[state->active]), (icp_vector){0, 0, 0}, shift);
}

static void turn_start(viewer *state, int which) {
    icp_vector turn = times(sign_of(which) * 5 * DEGREE, camera_axes(state->eye).z);
    move_start(state, start_of(&state->panes[state->active]), turn, (icp_vector){0, 0, 0});
}

static void step_threshold(viewer *state, int which) {
    step_length(state, "threshold", sign_of(which));
}

static void step_noise(viewer *state, int which) {
    step_length(state, "noise", sign_of(which));
}

static void step_method(viewer *state, int which) {
    step_word(state, "method", METHOD_WORDS, sign_of(which));
}

static void step_kernel(viewer *state, int which) {
    step_word(state, "kernel", KERNEL_WORDS, sign_of(which));
}

static void remedy_or_reset(viewer *state, int which) {
    (which ? reset_settings : toggle_remedy)(state);
}

static void compare_or_switch(viewer *state, int which) {
    if (which == 0) {
        toggle_comparison(state);
    } else {
        state->active = (state->active + 1) % state->pane_count;
    }
}

// The map takes the place of a second run.
static void show_basin(viewer *state, int which) {
    pane *side = &state->panes[0];
    basin_kind next = (basin_kind)((state->basin_shown + 1) % BASIN_KINDS);
    if (side->wanted.request == NULL) {
        state->notice = phrase_of("A saved result cannot be run from other starts.");
        return;
    }
    if (state->pane_count == PANES) {
        toggle_comparison(state);
    }
    state->basin_shown = which == 0 && state->basin_shown != NO_BASIN ? NO_BASIN : next;
    side->stale |= state->basin_shown != NO_BASIN;
    accept_basin(side, (basin){0});
}

static void toggle_layer(viewer *state, int which) {
    state->layers ^= 1U << which;
    for (int i = 0; i < state->pane_count && which == NORMALS_LAYER && !in_sequence(state); i++) {
        pane *side = &state->panes[i];
        side->wanted.normals = shows(state, NORMALS_LAYER);
        side->stale |=
            side->wanted.normals && (side->shown == NULL || side->shown->patches == NULL);
    }
}

static void toggle_ceiling(viewer *state, int which) {
    toggle_layer(state, CEILING_LAYER + which);
}

static void zoom(viewer *state, int which) {
    zoom_by(state, which ? 1.4 : 1 / 1.4);
}

static void pan(viewer *state, int which) {
    pan_by(state, along_screen(state, which, state->eye.width / 10));
}

static void orbit(viewer *state, int which) {
    orbit_by(state, which < 2 ? 15 * sign_of(which) : 0, which < 2 ? 0 : 15 * sign_of(which));
}

static void look(viewer *state, int which) {
    const camera directions[] = {
        state->eye, usual_direction(2), {.elevation = 0}, usual_direction(3)};
    bool flat = active_recording(state)->sample.dimension == 2;
    state->eye = fitted_camera(state, directions[flat ? 1 : which]);
}

static void look_along_path(viewer *state, int which) {
    const camera directions[] = {
        usual_direction(2), {.elevation = 0}, path_direction(sequence_of(state))};
    orbit_by(state, directions[which].azimuth - state->eye.azimuth,
             directions[which].elevation - state->eye.elevation);
}

static void inspect(viewer *state, int which) {
    long count = (long)active_recording(state)->sample.count;
    long stride = sign_of(which) * (1 + count / 500);
    state->inspected =
        state->inspected < 0 || count == 0 ? 0 : (state->inspected + stride + count) % count;
}

static void copy_command(viewer *state, int which) {
    (void)which;
    free(state->copied);
    state->copied = reproducing_command(state);
    state->notice =
        phrase_of("Copied: %.90s%s", state->copied, strlen(state->copied) > 90 ? "…" : "");
}

static void toggle_large(viewer *state, int which) {
    (void)which;
    state->large = !state->large;
}

static void show_gallery(viewer *state, int which) {
    (void)which;
    if (state->gallery && state->pane_count > 0) {
        state->gallery = false;
    } else {
        open_gallery(state);
    }
}

static void show_help(viewer *state, int which) {
    (void)which;
    state->help = true;
}

static void go_back_or_quit(viewer *state, int which) {
    state->quit = which == 1;
    if (!state->quit && in_iterations(state) && !state->gallery && state->inspected < 0 &&
        active_recording(state)) {
        toggle_iterations(state);
    }
    state->inspected = -1;
    state->gallery &= state->pane_count == 0;
}

// The first entry that has the key, and is in scope, takes it.
const action actions[] = {
    {"Left Right Down Up", "← →", "Step back, step forward", step, ANYWHERE},
    {"Down Up", "↓ ↑", "Previous and next scan, in iterations too", step, SEQUENCE},
    {"Return", "Enter", "Into this scan's iterations, and back", enter_or_leave_scan, SEQUENCE},
    {"Space Return", "Space", "Play or pause", play, ANYWHERE},
    {"Home End", "Home  End", "First pose, last pose", go_to_an_end, RUNS},
    {"p", "P", "Split into match, reject, move", split_phases, RUNS},
    {"J j", "J", "Next failed stretch (Shift: previous)", jump_to_failure, SEQUENCE},
    {"M m", "M", "Next preset (Shift: previous)", change_preset, SEQUENCE},
    {"a d s w", "W A S D", "Move the start", shift_start, PAIR},
    {"e q", "Q  E", "Turn the start", turn_start, PAIR},
    {"T t", "T", "Raise the threshold (Shift: lower)", step_threshold, PAIR},
    {"M m", "M", "Next method (Shift: previous)", step_method, PAIR},
    {"K k", "K", "Next kernel (Shift: previous)", step_kernel, PAIR},
    {"N n", "N", "More noise (Shift: less)", step_noise, PAIR},
    {"r R", "R", "Apply the remedy (Shift: reset all)", remedy_or_reset, PAIR},
    {"v Tab", "V  Tab", "Compare two runs; switch sides", compare_or_switch, PAIR},
    {"b B", "B", "Map of starts (Shift: other axes)", show_basin, PAIR},
    {"1 2 3 4 5 6 7 8 9 0", "1 to 9, 0", "Show or hide a layer", toggle_layer, RUNS},
    {"u", "U", "Show or hide the map's ceiling, in 3D", toggle_ceiling, SEQUENCE},
    {"I i", "I", "Inspect a pair (Shift: previous)", inspect, RUNS},
    {"- + =", "+  −", "Zoom", zoom, RUNS},
    {"Shift+Left Shift+Right Shift+Down Shift+Up", "Shift+arrows", "Pan", pan, RUNS},
    {"Alt+Left Alt+Right Alt+Down Alt+Up", "Alt+arrows", "Orbit, in 3D", orbit, RUNS},
    {"f z x o", "F  Z X O", "Fit; top, side and oblique view", look, PAIR},
    {"f w", "F  W", "Follow the sensor; see the whole path", follow_or_survey, SEQUENCE},
    {"z x o", "Z X O", "Top, side and oblique view", look_along_path, SEQUENCE},
    {"c Ctrl+C", "C", "Copy the command for this screen", copy_command, RUNS},
    {"l", "L", "Large type", toggle_large, ANYWHERE},
    {"g", "G", "Gallery of cases", show_gallery, ANYWHERE},
    {"Tab", "Tab", "Pairs or sequences, in the gallery", turn_page, GALLERY},
    {"? h F1", "?", "List the keys", show_help, ANYWHERE},
    {"Escape Ctrl+Q", "Esc  Ctrl+Q", "Go back; quit", go_back_or_quit, ANYWHERE},
    {0},
};

static scope scope_of(const viewer *state) {
    if (state->gallery) {
        return GALLERY;
    }
    return in_sequence(state) ? SEQUENCE : PAIR;
}

// The gallery also tells of the keys for the kind of case on its page.
bool is_listed(const viewer *state, const action *entry) {
    scope page = state->chosen_tile < state->pair_tiles ? PAIR : SEQUENCE;
    return entry->where & scope_of(state) || (state->gallery && entry->where & page);
}

const action *action_of(const viewer *state, const char *key) {
    const action *entry = actions;
    while (entry->keys && !(entry->where & scope_of(state) && word_index(entry->keys, key) >= 0)) {
        entry++;
    }
    return entry->keys ? entry : NULL;
}

void press_key(viewer *state, const char *key) {
    const char lower[] = {(char)tolower((unsigned char)key[0]), 0};
    key = strlen(key) == 1 && action_of(state, key) == NULL ? lower : key;
    const action *entry = action_of(state, key);
    show_current_scan(state);
    bool closes_help =
        state->help && (entry == NULL || entry->act == show_help || strcmp(key, "Escape") == 0);
    state->help = false;
    state->notice = (phrase){""};
    if (entry != NULL && !closes_help &&
        (entry->where & GALLERY || active_recording(state) != NULL)) {
        entry->act(state, word_index(entry->keys, key));
    }
}
