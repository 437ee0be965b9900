#include "viewer/draw/chart.h"

#include "io/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const type_style tick_style = {12.5, MUTED, .anchor = CENTRE};

double round_step(double least) {
    double power = pow(10, floor(log10(least)));
    static const double steps[] = {1, 2, 5, 10};
    size_t i = 0;
    while (i < 3 && steps[i] * power < least * (1 - 1e-9)) {
        i++;
    }
    return strtod(phrase_of("%.1g", steps[i] * power).text, NULL); // 0.3, not 0.30000000000000004
}

phrase short_number(double value) {
    if (!isfinite(value)) {
        return phrase_of("none");
    }
    if (fabs(value) >= 100 && fabs(value) < 1e6) {
        return phrase_of("%.0f", value);
    }
    return phrase_of(fabs(value) < 1e-4 ? "%.1g" : "%.3g", value + 0.0); // the sum has no -0
}

phrase value_label(const cJSON *value) {
    if (cJSON_IsNumber(value)) {
        return short_number(value->valuedouble);
    }
    char *text = cJSON_PrintUnformatted(value);
    phrase label =
        phrase_of("%.80s", cJSON_IsString(value) ? value->valuestring : (text ? text : ""));
    cJSON_free(text);
    return label;
}

chart_axis decades_around(double least, double most) {
    double low = least > 0 && least <= most ? floor(log10(least)) : 0;
    double high = least > 0 && least <= most ? ceil(log10(most)) : 0;
    return (chart_axis){pow(10, low), pow(10, fmax(high, low + 1)), .logarithmic = true};
}

area start_page(draw_list *list, spot least_size, const char *title) {
    draw_zoom(list, fmin(list->page.width / least_size.x, list->page.height / least_size.y));
    draw_box(list, inset(list->page, -1, -1), WHITE, 0);
    area rest = inset(list->page, 14, 10);
    draw_text_within(list, spot_in(cut_top(&rest, 30), 0, 0.5), rest.width, title,
                     (type_style){18, INK, .bold = true});
    return rest;
}

void draw_page_remark(draw_list *list, area *rest, const char *text) {
    type_style style = {13.5, MUTED, .anchor = LEFT};
    draw_paragraph(list, cut_top(rest, paragraph_height(list, rest->width, text, style)), text,
                   style);
    cut_top(rest, 4);
}

void draw_chart_title(draw_list *list, area *rest, const char *text) {
    area line = cut_top(rest, 22);
    draw_text_within(list, spot_in(line, 0, 0.35), line.width, text,
                     (type_style){13.5, INK, .bold = true});
}

static double share_along(const chart_axis *scale, double value) {
    double share = scale->logarithmic ? log(value / scale->low) / log(scale->high / scale->low)
                                      : (value - scale->low) / (scale->high - scale->low);
    return scale->high > scale->low ? share : 0.5;
}

spot chart_spot(const chart *plot, double x, double y) {
    return spot_in(plot->box, share_along(&plot->across, x), 1 - share_along(&plot->up, y));
}

// In powers of ten on a logarithmic axis. Angles get steps that divide a half turn.
static double tick_step(const chart_axis *scale, double most_ticks) {
    double span = scale->logarithmic ? log10(scale->high / scale->low) : scale->high - scale->low;
    double least = fmax(span, 1e-30) / fmax(most_ticks, 1.5);
    if (scale->names == NULL && !scale->logarithmic && strstr(scale->title.text, "°") &&
        least > 20 && least <= 180) {
        return least <= 45 ? 45 : 90 * ceil(least / 90);
    }
    bool whole = scale->whole || scale->names != NULL || scale->logarithmic;
    return round_step(whole ? fmax(least, 1) : least);
}

// Words take two rows, by turns, since they are wider than numbers.
static bool is_staggered(const chart_axis *scale) {
    return scale->names != NULL && !cJSON_IsNumber(scale->names->child) && scale->high > 3;
}

static void draw_tick(draw_list *list, const chart *plot, bool across, double value, double room,
                      bool with_grid) {
    const chart_axis *scale = across ? &plot->across : &plot->up;
    double share = share_along(scale, value);
    phrase label = scale->names ? value_label(cJSON_GetArrayItem(scale->names, (int)value))
                                : phrase_of("%.6g", value + 0.0);
    spot at = across ? spot_in(plot->box, share, 1) : spot_in(plot->box, 0, 1 - share);
    if (with_grid) {
        draw_line(list, at,
                  across ? spot_in(plot->box, share, 0) : spot_in(plot->box, 1, 1 - share),
                  (pen){GRID, 1, false});
    }
    draw_line(list, at, across ? shifted(at, 0, 4) : shifted(at, -4, 0), (pen){MUTED, 1, false});
    type_style style = tick_style;
    style.anchor = across ? CENTRE : RIGHT;
    double below = is_staggered(scale) ? 12 + 14 * ((int)value % 2) : 14;
    room *= is_staggered(scale) ? 2 : 1;
    draw_text_within(list, across ? shifted(at, 0, below) : shifted(at, -7, 0),
                     across ? room : CHART_LEFT - 26, label.text, style);
}

static void draw_ticks(draw_list *list, const chart *plot, bool across, bool with_grid) {
    const chart_axis *scale = across ? &plot->across : &plot->up;
    double low = scale->logarithmic ? log10(scale->low) : scale->low;
    double high = scale->logarithmic ? log10(scale->high) : scale->high;
    bool few_names = scale->names != NULL && high - low <= 8;
    double pitch = scale->logarithmic ? 42 : 52;
    double step =
        few_names ? 1 : tick_step(scale, across ? plot->box.width / pitch : plot->box.height / 34);
    double room = fmin(plot->box.width * step / (high - low), plot->box.width) - 4;
    double first = ceil(low / step - 1e-9);
    for (int i = 0; i < 100 && (first + i) * step <= high + 1e-9 * step; i++) {
        double value = (first + i) * step;
        draw_tick(list, plot, across, scale->logarithmic ? pow(10, value) : value, room, with_grid);
    }
}

void draw_axes(draw_list *list, const chart *plot, bool with_grid) {
    area box = plot->box;
    if (!plot->up.unmarked) {
        draw_ticks(list, plot, false, with_grid);
        draw_text_within(list, (spot){box.x - CHART_LEFT + 9, box.y + box.height / 2},
                         box.height + 20, plot->up.title.text,
                         (type_style){13.5, INK, CENTRE, .upward = true});
    }
    if (plot->across.title.text[0] != '\0') {
        draw_ticks(list, plot, true, with_grid);
        draw_text_within(
            list,
            shifted(spot_in(box, 0.5, 1), 0, CHART_BELOW - (is_staggered(&plot->across) ? 2 : 10)),
            box.width + 20, plot->across.title.text, (type_style){13.5, INK, .anchor = CENTRE});
    }
    draw_polyline(list, (spot[]){spot_in(box, 0, 0), spot_in(box, 0, 1), spot_in(box, 1, 1)}, 3,
                  (pen){MUTED, 1, false});
}

void draw_curve(draw_list *list, const chart *plot, const spot *values, size_t count, pen stroke) {
    spot *stretch = allocate(count, sizeof *stretch);
    size_t used = 0;
    for (size_t i = 0; i <= count; i++) {
        if (i < count && isfinite(values[i].y)) {
            stretch[used++] = chart_spot(plot, values[i].x, values[i].y);
        } else if (used == 1) {
            draw_mark(list, stretch[--used], DISC, stroke.width, stroke.colour);
        } else if (used > 1) {
            draw_polyline(list, stretch, used, stroke);
            used = 0;
        }
    }
    free(stretch);
}

// Enlarged here, since programs that show an SVG would blur a small image.
void draw_cells(draw_list *list, area box, const colour *cells, size_t columns, size_t rows) {
    draw_command *image = draw_image(list, box);
    size_t width = (size_t)image->columns;
    size_t height = (size_t)image->rows;
    for (size_t y = 0; y < height; y++) {
        const colour *row = cells + y * rows / height * columns;
        for (size_t x = 0; x < width; x++) {
            image->pixels[y * width + x] = row[x * columns / width];
        }
    }
}

// Five colours of viridis (van der Walt and Smith, CC0), whose lightness rises evenly.
colour heat_colour(double share) {
    static const colour stops[] = {0xFF440154U, 0xFF3B528BU, 0xFF21918CU, 0xFF5EC962U, 0xFFFDE725U};
    double place = 4 * fmin(fmax(share, 0), 1);
    int below = (int)fmin(place, 3);
    return isfinite(share) ? blend(stops[below], stops[below + 1], place - below) : GHOST;
}

void draw_colour_bar(draw_list *list, area box, chart_axis scale) {
    enum { STEPS = 64 };
    colour steps[STEPS];
    for (int i = 0; i < STEPS; i++) {
        steps[i] = heat_colour(1 - (i + 0.5) / STEPS);
    }
    draw_cells(list, box, steps, 1, STEPS);
    draw_axes(list, &(chart){box, .up = scale}, false);
}
