// The four measures as numbers and curves, and the verdict.
#include "viewer/screen/screen.h"

#include <stdlib.h>

static const char *const names[MEASURES] = {"Residual (RMSE)", "Coverage", "Rotation error",
                                            "Translation error"};

// Rounding leaves an exact fit a residual such as 3e-16, which would only distract.
static double measure_at(const recording *made, size_t index, measure which) {
    double value = made->frames[index].measures[which];
    double scale = which == ROTATION_ERROR ? 100 : made->extent.radius;
    return which != COVERAGE && fabs(value) < 1e-9 * scale ? 0 : value;
}

static phrase measure_text(const viewer *state, const recording *made, measure which) {
    double value = measure_at(made, moment_of(state, made).index, which);
    if (which >= ROTATION_ERROR && isnan(value)) {
        return phrase_of("no truth");
    }
    if (which == COVERAGE) {
        return with_unit(100 * value, "%");
    }
    return with_unit(value, which == ROTATION_ERROR ? "°" : unit_of(state, made));
}

static bool is_wrong(const recording *made, size_t index) {
    return made->truth.given &&
           ending_of(made->frames[index].pose, made->truth.pose, made->extent) != ENDS_RIGHT;
}

// On the way to the right pose the error is large too, and that deserves no alarm.
static bool misleads(const viewer *state, const recording *made) {
    size_t index = moment_of(state, made).index;
    size_t last = made->frame_count - 1;
    bool fell = measure_at(made, index, RESIDUAL) < measure_at(made, 0, RESIDUAL);
    return is_wrong(made, last) && is_wrong(made, index) && (fell || index == last);
}

phrase warning_of(const viewer *state, const recording *made) {
    if (!misleads(state, made)) {
        return (phrase){""};
    }
    double residual = measure_at(made, moment_of(state, made).index, RESIDUAL);
    phrase warning = isnan(residual)
                         ? phrase_of("No pairs are left, and")
                         : phrase_of("Residual %s %s, but",
                                     residual < measure_at(made, 0, RESIDUAL) ? "fell to" : "is",
                                     measure_text(state, made, RESIDUAL).text);
    size_t index = moment_of(state, made).index;
    bool turned = measure_at(made, index, ROTATION_ERROR) > 0;
    bool moved = measure_at(made, index, TRANSLATION_ERROR) > 0;
    append(&warning, " the pose is %s%s%s off",
           turned ? measure_text(state, made, ROTATION_ERROR).text : "",
           turned && moved ? " and " : "",
           moved ? measure_text(state, made, TRANSLATION_ERROR).text : "");
    return warning;
}

colour warning_colour(const viewer *state, const recording *made) {
    icp_pose pose = moment_of(state, made).frame->pose;
    return ending_of(pose, made->truth.pose, made->extent) == ENDS_NEAR ? BROWN : RED;
}

static colour colour_of_pane(int index) {
    return index ? BLUE : INK;
}

static void draw_history(const viewer *state, draw_list *list, const chart *plot, int index,
                         measure which) {
    const recording *made = state->panes[index].shown;
    spot *values = allocate(made->frame_count, sizeof *values);
    for (size_t i = 0; i < made->frame_count; i++) {
        values[i] = (spot){(double)i, measure_at(made, i, which)};
    }
    draw_curve(list, plot, values, made->frame_count, (pen){colour_of_pane(index), 2, index > 0});
    size_t now = moment_of(state, made).index;
    spot reached = {(double)now, measure_at(made, now, which)};
    draw_mark(list, chart_spot(plot, reached.x, reached.y), index ? SQUARE : DISC, 4,
              colour_of_pane(index));
    free(values);
}

// Every curve stands on zero, so that its height is its size.
static void draw_curves(viewer *state, draw_list *list, area box, measure which) {
    chart plot = {box,
                  {.high = fmax((double)last_iteration(state), 1)},
                  {.high = which == COVERAGE ? 1 : 1e-300}};
    for (int i = 0; i < state->pane_count; i++) {
        const recording *made = state->panes[i].shown;
        for (size_t index = 0; made != NULL && index < made->frame_count; index++) {
            plot.up.high = fmax(plot.up.high, measure_at(made, index, which));
        }
    }
    double cursor = chart_spot(&plot, timeline_position(state) / PHASES, 0).x;
    draw_line(list, spot_in(box, 0, 1), spot_in(box, 1, 1), (pen){EDGE, 1.5, false});
    draw_line(list, (spot){cursor, box.y}, (spot){cursor, box.y + box.height},
              (pen){ORANGE, 1.5, false});
    for (int i = 0; i < state->pane_count; i++) {
        if (state->panes[i].shown != NULL) {
            draw_history(state, list, &plot, i, which);
        }
    }
    add_region(state, (region){TIMELINE, .box = box});
}

static bool is_alarming(const viewer *state, const recording *made, measure which) {
    double value = measure_at(made, moment_of(state, made).index, which);
    return which >= ROTATION_ERROR && misleads(state, made) &&
           value > (which == ROTATION_ERROR ? 0.5 : 0.005 * made->extent.radius);
}

static void draw_values(const viewer *state, draw_list *list, area *rest, measure which) {
    bool compared = state->pane_count > 1;
    double size = fmin(compared ? 17 : 26, rest->width / (compared ? 8.5 : 5.8));
    for (int i = 0; i < state->pane_count; i++) {
        const recording *made = state->panes[i].shown;
        area line = cut_top(rest, 1.3 * size);
        if (made != NULL) {
            const char *letter = i ? "B  " : "A  ";
            phrase text =
                phrase_of("%s%s", compared ? letter : "", measure_text(state, made, which).text);
            colour ink = !compared && is_alarming(state, made, which) ? warning_colour(state, made)
                                                                      : colour_of_pane(i);
            draw_text_within(list, spot_in(line, 0, 0.5), line.width - 4, text.text,
                             (type_style){size, ink, .bold = true});
        }
    }
}

static void draw_card(viewer *state, draw_list *list, area box, measure which) {
    bool alarming = state->pane_count == 1 && is_alarming(state, active_recording(state), which);
    colour edge = alarming ? warning_colour(state, active_recording(state)) : EDGE;
    draw_panel(list, box, blend(WHITE, edge, alarming ? 0.08 : 0), edge);
    box = inset(box, 10, 7);
    area words = box.width > 2.6 * box.height ? cut_left(&box, 0.44 * box.width) : box;
    bool beside = words.x < box.x;
    draw_text_within(list, spot_in(cut_top(&words, 18), 0, 0.5), words.width, names[which],
                     (type_style){words.width < 115 ? 11.5 : 13.5, MUTED, .anchor = LEFT});
    draw_values(state, list, &words, which);
    draw_curves(state, list, inset(beside ? box : words, 4, 4), which);
}

static void draw_verdict(const viewer *state, draw_list *list, area box) {
    const recording *made = active_recording(state);
    const char *explanation = json_text(made->result, "explanation");
    draw_panel(list, box, WHITE, EDGE);
    box = inset(box, 10, 7);
    area heading = cut_top(&box, 26);
    cut_left(&heading, draw_verdict_badge(list, spot_in(heading, 0, 0.5), made).width + 8);
    const char *const subjects[] = {state->pane_count > 1 ? "verdict on A" : "on the last pose",
                                    "verdict on B"};
    draw_text_within(list, spot_in(heading, 0, 0.5), heading.width, subjects[state->active],
                     (type_style){12.5, MUTED, .anchor = LEFT});
    cut_top(&box, 4);
    draw_paragraph(list, box, explanation ? explanation : "",
                   (type_style){box.width > 290 ? 15.5 : 13, INK, .anchor = LEFT});
}

void draw_readout(viewer *state, draw_list *list, area box) {
    if (active_recording(state) == NULL) {
        return;
    }
    if (json_get(active_recording(state)->result, "verdict") !=
        NULL) { // a student's replay has none
        draw_verdict(state, list, cut_bottom(&box, fmin(0.44 * box.height, 190)));
        cut_bottom(&box, GAP);
    }
    bool stacked = box.height > 330;
    for (measure which = 0; which < MEASURES; which++) {
        draw_card(state, list, grid_cell(box, stacked ? 1 : 2, stacked ? 4 : 2, (int)which, GAP),
                  which);
    }
}
