#include "viewer/draw/report.h"

#include "command/command.h"
#include "core/statistics.h"
#include "io/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CURVES = 7, MOST_MARKED = 30 };

// One varied key, and how far apart the rows of its neighbouring values are.
typedef struct {
    const cJSON *values;
    size_t count, stride;
} variable;

const char *usual_unit(const cJSON *result) {
    return json_get(result, "case") && !json_get(json_get(result, "parameters"), "target")
               ? "m"
               : UNKNOWN_UNIT;
}

// Numbers go before words, however few they are.
static variable longest_variable(const report *charts, const cJSON *except) {
    variable longest = {charts->varied->child, 1, 1};
    size_t stride = charts->row_count;
    size_t best = 0;
    for (const cJSON *values = charts->varied->child; values != NULL; values = values->next) {
        size_t count = (size_t)cJSON_GetArraySize(values);
        size_t rank = count + (cJSON_IsNumber(values->child) && count > 2 ? MOST_CURVES : 0);
        stride /= count;
        if (values != except && rank > best) {
            longest = (variable){values, count, stride};
            best = rank;
        }
    }
    return longest;
}

// Values that were listed from high to low still rise along their axis.
static size_t place_of(variable along, const chart_axis *scale, size_t row) {
    size_t place = row / along.stride % along.count;
    bool falling = scale->names == NULL &&
                   along.values->child->valuedouble > along.values->child->prev->valuedouble;
    return falling ? along.count - 1 - place : place;
}

static phrase variable_title(const report *charts, const char *key) {
    const field *entry = find_field(icp_parameters, key);
    const char *unit = entry ? entry->unit : NULL;
    if (strstr(key, "_deg") != NULL) {
        unit = "°";
    } else if (strstr(key, "translation") != NULL || (unit && strcmp(unit, "length") == 0)) {
        unit = charts->unit;
    }
    return unit ? phrase_of("%.80s (%.20s)", key, unit) : phrase_of("%.80s", key);
}

phrase measure_title(int which, const char *unit) {
    static const char *const names[] = {
        "residual, RMSE",    "coverage (share)", "rotation error (°)",
        "translation error", "iterations",       "pairs",
        "objective",         "condition number", "alpha"};
    phrase key = word_at(MEASURE_WORDS, which);
    bool squared = strcmp(key.text, "objective") == 0;
    bool is_length = squared || word_index("rmse translation_error", key.text) >= 0;
    return is_length ? phrase_of("%s (%.20s%s)", names[which], unit, squared ? "²" : "")
                     : phrase_of("%s", names[which]);
}

// Cells need even steps. Curves need numbers. Other values stand side by side under their names.
static chart_axis variable_axis(const report *charts, variable along, bool cells) {
    chart_axis scale = {INFINITY, -INFINITY, .whole = true,
                        .title = variable_title(charts, along.values->string)};
    double first = along.values->child->valuedouble;
    double step =
        (along.values->child->prev->valuedouble - first) / fmax((double)along.count - 1, 1);
    bool numeric = along.count > 1;
    bool even = step != 0;
    int place = 0;
    for (const cJSON *value = along.values->child; value != NULL; value = value->next, place++) {
        numeric &= cJSON_IsNumber(value) && fabs(value->valuedouble) <= LONGEST;
        even &= fabs(value->valuedouble - first - place * step) < 0.01 * fabs(step);
        scale.whole &= value->valuedouble == floor(value->valuedouble);
        scale.low = fmin(scale.low, value->valuedouble);
        scale.high = fmax(scale.high, value->valuedouble);
    }
    if (!numeric || (cells && !even)) {
        return (chart_axis){-0.5, (double)along.count - 0.5, .names = along.values,
                            .title = scale.title};
    }
    scale.logarithmic = !even && scale.low > 0 && scale.high >= 50 * scale.low;
    scale.low -= cells ? fabs(step) / 2 : 0;
    scale.high += cells ? fabs(step) / 2 : 0;
    return scale;
}

static double value_of(const report *charts, size_t row, const char *key) {
    double value = json_number(charts->rows[row], key, NAN);
    return value >= 0 && value <= LONGEST ? value : NAN;
}

static chart_axis measure_axis(const report *charts, int which) {
    phrase key = word_at(MEASURE_WORDS, which);
    double highest = word_index("coverage alpha", key.text) >= 0 ? 1 : 1e-6;
    for (size_t row = 0; row < charts->row_count; row++) {
        highest = fmax(highest, value_of(charts, row, key.text));
    }
    return (chart_axis){0, 1.04 * highest, .title = measure_title(which, charts->unit)};
}

static pen curve_pen(size_t curve) {
    static const colour colours[MOST_CURVES] = {BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK};
    return (pen){colours[curve], 2, curve % 2 == 1};
}

static marker curve_marker(size_t curve) {
    return (marker)(curve % (CROSS + 1));
}

static size_t first_row_of_curve(variable across, size_t curve) {
    return curve / across.stride * across.stride * across.count + curve % across.stride;
}

static int by_x(const void *first, const void *second) {
    double apart = ((const spot *)first)->x - ((const spot *)second)->x;
    return (apart > 0) - (apart < 0);
}

static void draw_one_curve(draw_list *list, const report *charts, const chart *plot,
                           variable across, size_t curve, const char *key) {
    spot *values = allocate(across.count, sizeof *values);
    const cJSON *value = across.values->child;
    size_t curves = charts->row_count / across.count;
    double aside = 0.1 * ((double)curve - ((double)curves - 1) / 2);
    for (size_t i = 0; i < across.count; i++, value = value->next) {
        values[i] =
            (spot){plot->across.names ? (double)i + aside : value->valuedouble,
                   value_of(charts, first_row_of_curve(across, curve) + i * across.stride, key)};
    }
    qsort(values, across.count, sizeof *values, by_x);
    if (plot->across.names == NULL) {
        draw_curve(list, plot, values, across.count, curve_pen(curve));
    }
    bool marks_all = across.count <= MOST_MARKED || plot->across.names != NULL;
    for (size_t i = 0; i < across.count; i++) {
        if (marks_all ||
            (curves > 1 && (i + curve * across.count / 80) % (across.count / 10) == 0)) {
            draw_mark(list, chart_spot(plot, values[i].x, values[i].y), curve_marker(curve),
                      plot->across.names ? 5 : 3.5, curve_pen(curve).colour);
        }
    }
    free(values);
}

static void draw_legend_of_curves(draw_list *list, const report *charts, variable across,
                                  area *rest) {
    type_style style = {13.5, INK, .anchor = LEFT};
    area row = {0};
    for (size_t curve = 0; curve < charts->row_count / across.count; curve++) {
        phrase name = {""};
        for (const cJSON *values = charts->varied->child; values != NULL; values = values->next) {
            const cJSON *value =
                json_get(charts->rows[first_row_of_curve(across, curve)], values->string);
            if (values != across.values) {
                append(&name, "%s%.40s = %s", name.text[0] ? ", " : "", values->string,
                       value_label(value).text);
            }
        }
        double width = fmin(text_width(list, name.text, style) + 56, rest->width);
        row = width > row.width ? cut_top(rest, 22) : row;
        spot at = spot_in(cut_left(&row, width), 0, 0.5);
        draw_line(list, at, shifted(at, 30, 0), curve_pen(curve));
        draw_mark(list, shifted(at, 15, 0), curve_marker(curve), 4, curve_pen(curve).colour);
        draw_text_within(list, shifted(at, 36, 0), width - 40, name.text, style);
    }
}

// Where further keys were varied, a cell shows the median over them.
static void draw_heat_map(draw_list *list, const report *charts, area box, variable across,
                          variable up, int which) {
    chart_axis scale = measure_axis(charts, which);
    phrase key = word_at(MEASURE_WORDS, which);
    chart plot = {box, variable_axis(charts, across, true), variable_axis(charts, up, true)};
    size_t count = across.count * up.count;
    size_t depth = charts->row_count / count;
    double *values = allocate(charts->row_count, sizeof *values);
    size_t *filled = allocate_zeroed(count, sizeof *filled);
    colour *cells = allocate(count, sizeof *cells);
    for (size_t row = 0; row < charts->row_count; row++) {
        size_t cell = (up.count - 1 - place_of(up, &plot.up, row)) * across.count +
                      place_of(across, &plot.across, row);
        values[cell * depth + filled[cell]] = value_of(charts, row, key.text);
        filled[cell] += isfinite(values[cell * depth + filled[cell]]) != 0;
    }
    for (size_t cell = 0; cell < count; cell++) {
        cells[cell] = heat_colour(
            filled[cell] ? icp_quantile(values + cell * depth, filled[cell], 0.5) / scale.high
                         : NAN);
    }
    draw_chart_title(list, &plot.box, scale.title.text);
    scale.title = (phrase){""};
    draw_colour_bar(list, cut_right(&plot.box, 12), scale);
    cut_right(&plot.box, CHART_LEFT - 12);
    draw_cells(list, plot.box, cells, across.count, up.count);
    draw_axes(list, &plot, false);
    free(cells);
    free(filled);
    free(values);
}

static void draw_chart(draw_list *list, const report *charts, area box, variable across,
                       int which) {
    size_t curves = charts->row_count / across.count;
    cut_left(&box, CHART_LEFT);
    cut_right(&box, 10);
    cut_bottom(&box, CHART_BELOW);
    if (curves > MOST_CURVES) {
        draw_heat_map(list, charts, box, across, longest_variable(charts, across.values), which);
        return;
    }
    chart plot = {box, variable_axis(charts, across, false), measure_axis(charts, which)};
    draw_axes(list, &plot, true);
    for (size_t curve = 0; curve < curves; curve++) {
        draw_one_curve(list, charts, &plot, across, curve, word_at(MEASURE_WORDS, which).text);
    }
}

void draw_report(draw_list *list, const report *charts) {
    variable across = longest_variable(charts, NULL);
    size_t curves = charts->row_count / across.count;
    area rest = start_page(list, (spot){900, 340}, charts->title.text);
    if (curves > MOST_CURVES) {
        bool pooled = curves > longest_variable(charts, across.values).count;
        phrase note =
            phrase_of("Grey: no value.%s",
                      pooled ? " Each cell is the median over the other varied parameters." : "");
        draw_page_remark(list, &rest, note.text);
    } else if (curves > 1) {
        draw_legend_of_curves(list, charts, across, &rest);
    }
    cut_top(&rest, 12);
    int count = __builtin_popcount(charts->measures);
    int columns = count > 4 ? 3 : 1 + (count > 1);
    int rows = (count + columns - 1) / columns;
    for (int which = 0, drawn = 0; drawn < count; which++) {
        if (charts->measures >> which & 1U) { // column by column: the residual beside an error
            area box = grid_cell(rest, columns, rows, drawn % rows * columns + drawn / rows, 16);
            draw_chart(list, charts, box, across, which);
            drawn++;
        }
    }
}
