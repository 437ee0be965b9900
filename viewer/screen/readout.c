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
    draw_cursor(state, list, &plot, timeline_position(state) / PHASES);
    for (int i = 0; i < state->pane_count; i++) {
        if (state->panes[i].shown != NULL) {
            draw_history(state, list, &plot, i, which);
        }
    }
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
        if (made == NULL) {
            cut_top(rest, 1.3 * size);
        } else {
            const char *letter = i ? "B  " : "A  ";
            phrase text =
                phrase_of("%s%s", compared ? letter : "", measure_text(state, made, which).text);
            colour ink = !compared && is_alarming(state, made, which) ? warning_colour(state, made)
                                                                      : colour_of_pane(i);
            draw_card_value(list, rest, size, text.text, ink);
        }
    }
}

static void draw_card(viewer *state, draw_list *list, area box, measure which) {
    bool alarming = state->pane_count == 1 && is_alarming(state, active_recording(state), which);
    colour edge = alarming ? warning_colour(state, active_recording(state)) : EDGE;
    card parts = draw_blank_card(list, box, names[which], edge);
    draw_values(state, list, &parts.words, which);
    draw_curves(state, list, card_chart(parts), which);
}

static void draw_verdict(const viewer *state, draw_list *list, area box) {
    const recording *made = active_recording(state);
    const char *explanation = json_text(made->result, "explanation");
    const char *verdict = json_text(made->result, "verdict");
    const char *const subjects[] = {state->pane_count > 1 ? "verdict on A" : "on the last pose",
                                    "verdict on B"};
    draw_judgement(list, box, verdict, verdict_colour(verdict), subjects[state->active],
                   explanation ? explanation : "");
}

void draw_readout(viewer *state, draw_list *list, area box) {
    if (active_recording(state) == NULL) {
        return;
    }
    if (in_sequence(state)) {
        draw_tracking(state, list, cut_bottom(&box, box.width > 310 ? 92 : 82));
        cut_bottom(&box, GAP);
    }
    if (over_scans(state)) {
        draw_scan_cards(state, list, box);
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
