// The title, the settings and the timeline.
#include "viewer/screen/screen.h"

static void add_button_right(viewer *state, draw_list *list, area *bar, const char *label,
                             const char *key, bool on) {
    draw_button(state, list, cut_right(bar, button_width(list, label)), label, key, on);
    cut_right(bar, 5);
}

static phrase position_text(const viewer *state) {
    double position = timeline_position(state);
    phrase text =
        phrase_of("Iteration %.0f of %zu", floor(position / PHASES), last_iteration(state));
    if (in_sequence(state) && active_recording(state) == NULL) {
        return (phrase){""};
    }
    if (over_scans(state)) {
        return phrase_of("Frame %zu of %zu", current_scan(state), last_stop(state));
    }
    if (in_sequence(state) && !has_iterations(state)) {
        return phrase_of("Running again…");
    }
    if (state->phases && position < PHASES * (double)last_iteration(state)) {
        append(&text, ": %s", word_at(PHASE_WORDS, (int)position % PHASES).text);
    }
    return text;
}

// A figure has no controls, so it says in words what they would show.
static void draw_caption(const viewer *state, draw_list *list, area *bar) {
    phrase caption = position_text(state);
    if (in_iterations(state)) {
        caption = phrase_of("Frame %zu.  %s", current_scan(state), caption.text);
    }
    if (state->pane_count == 1) {
        caption = phrase_of("%s.  %s", settings_of(state, 0).text, caption.text);
    }
    area written = draw_text_within(list, spot_in(*bar, 1, 0.5), 0.58 * bar->width, caption.text,
                                    (type_style){14, MUTED, .anchor = RIGHT});
    cut_right(bar, written.width + GAP);
}

static void draw_preset(viewer *state, draw_list *list, area *bar) {
    area box = cut_right(bar, 166);
    cut_right(bar, 5);
    const char *preset = json_text(json_get(sequence_of(state)->result, "parameters"), "preset");
    draw_panel(list, box, WHITE, EDGE);
    draw_button(state, list, cut_left(&box, 26), "‹", "M", false);
    draw_button(state, list, cut_right(&box, 26), "›", "m", false);
    draw_text_within(list, spot_in(box, 0.5, 0.5), box.width - 4, preset ? preset : "",
                     (type_style){13.5, INK, CENTRE, .bold = true});
}

// The buttons that only the gallery, a pair or a sequence has.
static void draw_own_buttons(viewer *state, draw_list *list, area *bar) {
    if (state->gallery) {
        bool pairs = state->chosen_tile < state->pair_tiles;
        add_button_right(state, list, bar, pairs ? "Sequences" : "Pairs", "Tab", true);
        return;
    }
    add_button_right(state, list, bar, "Copy command", "c", false);
    if (in_sequence(state)) {
        draw_preset(state, list, bar);
    } else {
        add_button_right(state, list, bar, "Basin", "b", state->basin_shown != NO_BASIN);
        add_button_right(state, list, bar, "Compare", "v", state->pane_count > 1);
    }
}

void draw_title_bar(viewer *state, draw_list *list, area box) {
    bool has_run = !state->gallery;
    if (!state->is_figure) {
        add_button_right(state, list, &box, "?", "?", state->help);
        add_button_right(state, list, &box, "Large", "l", state->large);
        draw_own_buttons(state, list, &box);
    }
    if (!state->is_figure && state->pane_count > 0) {
        const char *label = has_run ? "Cases" : "Back";
        draw_button(state, list, cut_left(&box, button_width(list, label)), label, "g", false);
        cut_left(&box, GAP);
    }
    if (state->is_figure && has_run) {
        draw_caption(state, list, &box);
    }
    phrase title = has_run ? title_of(&state->panes[0])
                           : phrase_of("ICP Lab: a small residual does not prove a right pose");
    draw_text_within(list, shifted(spot_in(box, 0, 0.5), 3, 0), box.width - GAP, title.text,
                     (type_style){20, INK, .bold = true});
}

static void draw_stepper(viewer *state, draw_list *list, area box, const char *key,
                         const char *keys) {
    const cJSON *setting = setting_of(&state->panes[state->active], key);
    bool is_word = find_field(icp_parameters, key)->kinds == 0;
    phrase value = value_label(setting);
    if (cJSON_IsArray(setting) && setting->child != NULL) {
        value = phrase_of("%s to %s", value_label(setting->child).text,
                          value_label(setting->child->prev).text);
        value = setting->child->next ? value : value_label(setting->child);
    }
    draw_panel(list, box, WHITE, EDGE);
    draw_button(state, list, cut_left(&box, 26), is_word ? "‹" : "−", word_at(keys, 0).text, false);
    draw_button(state, list, cut_right(&box, 26), is_word ? "›" : "+", word_at(keys, 1).text,
                false);
    const char *const owners[] = {state->pane_count > 1 ? " of A" : "", " of B"};
    draw_text_within(list, spot_in(box, 0.5, 0.27), box.width - 4,
                     phrase_of("%s%s", key, owners[state->active]).text,
                     (type_style){11.5, MUTED, .anchor = CENTRE});
    draw_text_within(list, spot_in(box, 0.5, 0.68), box.width - 4, value.text,
                     (type_style){13.5, INK, CENTRE, .bold = true});
}

void draw_settings_bar(viewer *state, draw_list *list, area box) {
    static const struct {
        const char *key, *keys;
        double share;
    } steppers[] = {{"threshold", "T t", 0.23},
                    {"method", "M m", 0.285},
                    {"kernel", "K k", 0.285},
                    {"noise", "N n", 0.2}};
    add_button_right(state, list, &box, "Reset", "R", false);
    add_button_right(state, list, &box, "Remedy", "r", has_remedy_on(&state->panes[state->active]));
    double width = box.width;
    for (size_t i = 0; i < sizeof steppers / sizeof *steppers; i++) {
        area room = cut_left(&box, steppers[i].share * width);
        cut_right(&room, 5);
        draw_stepper(state, list, room, steppers[i].key, steppers[i].keys);
    }
}

// Drawn, since not every font has these signs. Each is a triangle, a bar, or both.
static void draw_transport_button(viewer *state, draw_list *list, area *bar, const char *key,
                                  double pointing, int bars) {
    area box = cut_left(bar, 34);
    cut_left(bar, 4);
    draw_button(state, list, box, "", key, false);
    spot at = spot_in(box, 0.5, 0.5);
    if (pointing != 0) {
        double size = fabs(pointing);
        draw_polygon(list,
                     (spot[]){shifted(at, pointing, 0), shifted(at, -0.7 * pointing, -size),
                              shifted(at, -0.7 * pointing, size)},
                     3, INK);
    }
    for (int i = 0; i < bars; i++) {
        double x = bars == 2 ? 8 * i - 4 : 1.2 * pointing;
        draw_box(list, (area){at.x + x - 0.9 * bars, at.y - 6, 1.8 * bars, 12}, INK, 0);
    }
}

static void draw_track(viewer *state, draw_list *list, area box) {
    size_t last = last_stop(state);
    double share = last > 0 ? timeline_position(state) / (PHASES * (double)last) : 1;
    area track = inset(box, 0, box.height / 2 - 3);
    draw_box(list, track, EDGE, 3);
    if (over_scans(state) && last > 0) { // how far the odometry has come, and where it failed
        double done = (double)(sequence_of(state)->count - 1) / (double)last;
        draw_box(list, (area){track.x, track.y, done * track.width, track.height}, TRUE_PATH, 3);
        draw_failed_stretches(list, sequence_of(state), (area){box.x, box.y, box.width, 9}, 1);
    }
    draw_box(list, (area){track.x, track.y, share * track.width, track.height}, ORANGE, 3);
    for (size_t i = 0; last > 0 && (double)last < box.width / 4 && i <= last; i++) {
        spot at = spot_in(track, (double)i / (double)last, 1);
        draw_line(list, shifted(at, 0, 3), shifted(at, 0, 7), (pen){MUTED, 1, false});
    }
    draw_mark(list, spot_in(track, share, 0.5), DISC, 8, INK);
    add_region(state, (region){TIMELINE, .box = box});
}

void draw_timeline(viewer *state, draw_list *list, area box) {
    draw_transport_button(state, list, &box, "Home", -5, 1);
    draw_transport_button(state, list, &box, "Left", -5, 0);
    draw_transport_button(state, list, &box, "Space", state->playing ? 0 : 8.5,
                          state->playing ? 2 : 0);
    draw_transport_button(state, list, &box, "Right", 5, 0);
    draw_transport_button(state, list, &box, "End", 5, 1);
    if (in_sequence(state)) {
        draw_button(state, list, cut_left(&box, button_width(list, "Iterations")), "Iterations",
                    "Return", in_iterations(state));
        cut_left(&box, 4);
    }
    if (!over_scans(state)) {
        draw_button(state, list, cut_left(&box, button_width(list, "Phases")), "Phases", "p",
                    state->phases);
    }
    area label = cut_right(&box, state->phases ? 225 : 175);
    draw_text_within(list, spot_in(label, 0, 0.5), label.width, position_text(state).text,
                     (type_style){15, INK, .bold = true});
    draw_track(state, list, inset(box, 20, 0));
}
