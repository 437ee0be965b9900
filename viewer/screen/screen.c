// Lays out the page.
#include "viewer/screen/screen.h"

// A larger window gets larger type too, so that a dense screen stays readable.
static double zoom_for(const viewer *state, area page) {
    double fitting = fmin(page.width / LEAST_WIDTH, page.height / LEAST_HEIGHT);
    return fmin(fitting, state->large ? fmax(1.25, fitting / 1.22) : fmax(1, fitting / 1.75));
}

// Own files have no lesson, but may have notes.
static phrase lesson_of(const cJSON *result) {
    const char *lesson = json_text(json_get(result, "case"), "lesson");
    const cJSON *notes = json_get(result, "notes");
    phrase text = phrase_of("%s", lesson ? lesson : "");
    for (const cJSON *note = notes ? notes->child : NULL; note != NULL; note = note->next) {
        append(&text, "%s%s", text.text[0] ? " " : "",
               cJSON_IsString(note) ? note->valuestring : "");
    }
    return text;
}

static void draw_lesson(const viewer *state, draw_list *list, area *rest) {
    phrase lesson = lesson_of(result_of(&state->panes[0]));
    type_style style = {rest->width > 700 ? 15 : 12.5, INK, .anchor = LEFT};
    if (lesson.text[0] != '\0' && shows(state, LESSON_LAYER)) {
        double height =
            fmin(paragraph_height(list, rest->width - 20, lesson.text, style), 0.4 * rest->height);
        area box = cut_bottom(rest, height + 12);
        cut_bottom(rest, GAP);
        draw_panel(list, box, WHITE, EDGE);
        draw_paragraph(list, inset(box, 10, 6), lesson.text, style);
    }
}

static void draw_run(viewer *state, draw_list *list, area rest) {
    if (!state->is_figure) {
        draw_timeline(state, list, cut_bottom(&rest, 30));
        cut_bottom(&rest, GAP);
    }
    if (!state->is_figure && state->panes[state->active].wanted.request != NULL &&
        !in_sequence(state)) {
        draw_settings_bar(state, list, cut_top(&rest, 36));
        cut_top(&rest, GAP);
    }
    draw_readout(state, list, cut_right(&rest, fmin(fmax(0.29 * rest.width, 244), 420)));
    cut_right(&rest, GAP);
    draw_lesson(state, list, &rest);
    draw_legend(state, list, &rest);
    if (state->basin_shown != NO_BASIN && state->panes[state->active].wanted.request != NULL) {
        draw_scene(state, list, grid_cell(rest, 2, 1, 0, GAP), state->active);
        draw_basin(state, list, grid_cell(rest, 2, 1, 1, GAP));
        return;
    }
    for (int i = 0; i < state->pane_count; i++) {
        draw_scene(state, list, grid_cell(rest, state->pane_count, 1, i, GAP), i);
    }
}

static void draw_notice(draw_list *list, const char *text) {
    type_style style = {14, WHITE, .anchor = LEFT};
    double width = fmin(text_width(list, text, style) + 2, 0.7 * list->page.width);
    double height = fmin(paragraph_height(list, width, text, style), 120);
    area box = {(list->page.width - width) / 2 - 14, list->page.height - height - 70, width + 28,
                height + 18};
    draw_box(list, box, INK, 8);
    draw_paragraph(list, inset(box, 14, 9), text, style);
}

static void draw_overlays(const viewer *state, draw_list *list) {
    const region *under = region_at(state, state->pointer);
    draw_inspected_pair(state, list);
    if (state->notice.text[0] != '\0') {
        draw_notice(list, state->notice.text);
    } else if (under != NULL && under->kind == BUTTON && is_hovered(state, under->box)) {
        const action *entry = action_of(state, under->key);
        draw_tooltip(list, state->pointer, phrase_of("%s   [%s]", entry->help, entry->label).text);
    }
    if (state->help) {
        draw_help(state, list);
    }
}

void draw_screen(viewer *state, draw_list *list) {
    state->region_count = 0;
    show_current_scan(state);
    draw_zoom(list, zoom_for(state, list->page));
    draw_box(list, inset(list->page, -1, -1), BACKDROP, 0);
    area rest = inset(list->page, GAP + 2, GAP);
    draw_title_bar(state, list, cut_top(&rest, 30));
    cut_top(&rest, GAP);
    (state->gallery ? draw_gallery : draw_run)(state, list, rest);
    draw_overlays(state, list);
}
