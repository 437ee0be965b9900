// A sequence's measures over time, and how the scan on the screen was tracked.
#include "viewer/screen/screen.h"

typedef enum { POSITION_ERROR, ALPHA, CONDITION, SCAN_RESIDUAL, SCAN_COVERAGE } scan_measure;

#define WORST_CONDITION 1e6 // on the chart, which cannot hold an infinite one

static double value_at(const sequence *series, size_t index, scan_measure which) {
    const frame *ended = series->scans[index].made->frames;
    const double values[] = {ended->measures[TRANSLATION_ERROR], ended->alpha,
                             series->scans[index].condition_number, ended->measures[RESIDUAL],
                             100 * ended->measures[COVERAGE]};
    return values[which];
}

bool sequence_has_truth(const sequence *series) {
    const cJSON *parameters = json_get(series->result, "parameters");
    size_t i = json_get(parameters, "truth") || json_get(parameters, "case") ? 0 : series->count;
    while (i < series->count && !series->scans[i].truth.given) {
        i++;
    }
    return i < series->count;
}

static phrase value_text(double value, scan_measure which) {
    static const char *const units[] = {"m", "", "", "m", "%"};
    return with_unit(which == POSITION_ERROR && value < 1e-9 ? 0 : value, units[which]);
}

// Where several scans share a corner of the curve, it shows their highest, or their lowest
// coverage.
static void draw_course(viewer *state, draw_list *list, area box, scan_measure which) {
    enum { CORNERS = 200 };
    const sequence *series = sequence_of(state);
    double limit = which == CONDITION ? WORST_CONDITION : INFINITY;
    const double least_tops[] = {0.01, 1, 10, 0.01, 100};
    chart plot = {box,
                  {.high = fmax((double)series->total - 1, 1)},
                  {which == CONDITION, least_tops[which], .logarithmic = which == CONDITION}};
    spot corners[CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < series->count; i++) {
        if (series->total <= CORNERS || i * CORNERS / series->total >= count) {
            corners[count++] = (spot){(double)i, NAN};
        }
        double value = value_at(series, i, which);
        corners[count - 1].y = (which == SCAN_COVERAGE ? fmin : fmax)(
            corners[count - 1].y, value > limit ? limit : value);
        plot.up.high = fmax(plot.up.high, corners[count - 1].y);
    }
    area heading = cut_top(&plot.box, 13);
    draw_text(list, spot_in(heading, 1, 0.2), value_text(plot.up.high, which).text,
              (type_style){11.5, MUTED, .anchor = RIGHT});
    draw_failed_stretches(list, series, plot.box, 0.2);
    draw_line(list, spot_in(plot.box, 0, 0), spot_in(plot.box, 1, 0), (pen){EDGE, 1, true});
    draw_cursor(state, list, &plot, (double)current_scan(state));
    draw_curve(list, &plot, corners, count, (pen){INK, 1.8, false});
}

static void draw_scan_card(viewer *state, draw_list *list, area box, scan_measure which) {
    static const char *const names[] = {"Position error", "Alpha", "Condition number",
                                        "Residual (RMSE)", "Coverage"};
    double value = value_at(sequence_of(state), current_scan(state), which);
    card parts = draw_blank_card(list, box, names[which], EDGE);
    draw_card_value(list, &parts.words, fmin(26, parts.words.width / 5.8),
                    value_text(value, which).text, INK);
    draw_course(state, list, card_chart(parts), which);
}

void draw_scan_cards(viewer *state, draw_list *list, area box) {
    const sequence *series = sequence_of(state);
    const scan_measure shown[MEASURES] = {
        sequence_has_truth(series) ? POSITION_ERROR : SCAN_RESIDUAL,
        series->sorting == BY_PLANARITY ? ALPHA : SCAN_COVERAGE, CONDITION, SCAN_RESIDUAL};
    int count = shown[0] == SCAN_RESIDUAL ? 3 : 4;
    for (int i = 0; i < count; i++) {
        draw_scan_card(state, list, grid_cell(box, 1, count, i, GAP), shown[i]);
    }
}

static phrase describe_outcome(const sequence *series) {
    size_t tracked = 0;
    for (size_t i = 0; i < series->count; i++) {
        tracked += series->scans[i].tracking == ICP_TRACKED;
    }
    phrase text = phrase_of("%zu of %zu scans tracked%s", tracked, series->count,
                            series->count < series->total ? " so far" : "");
    double error = json_number(json_get(series->result, "ape"), "rmse", NAN);
    if (isfinite(error)) {
        append(&text, "\nAPE of the whole path: %s", with_unit(error, "m").text);
    }
    return text;
}

void draw_tracking(const viewer *state, draw_list *list, area box) {
    const sequence *series = sequence_of(state);
    icp_tracking tracking = series->scans[current_scan(state)].tracking;
    draw_judgement(list, box, word_at(TRACKING_WORDS, (int)tracking).text,
                   tracking_colour(tracking), phrase_of("frame %zu", current_scan(state)).text,
                   describe_outcome(series).text);
}

phrase tracking_warning(const viewer *state) {
    static const char *const warnings[] = {
        "", "The surfaces leave a motion free: this pose is a guess",
        "This scan does not fit the map", "This scan cannot be used: its pose is predicted"};
    return phrase_of("%s", warnings[sequence_of(state)->scans[current_scan(state)].tracking]);
}
