#include "viewer/draw/spreads.h"

#include "core/statistics.h"

#include <math.h>

spread spread_of(double *values, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        values[kept] = values[i];
        kept += isnan(values[i]) ? 0 : 1;
    }
    if (kept == 0) {
        return (spread){NAN, NAN, NAN, NAN, NAN};
    }
    spread found;
    found.lowest = icp_select(values, kept, 0);
    found.lower = icp_quantile(values, kept, 0.25);
    found.median = icp_select(values, kept, (kept - 1) / 2) / 2;
    found.median += icp_select(values, kept, kept / 2) / 2;
    found.upper = icp_quantile(values, kept, 0.75);
    found.highest = icp_select(values, kept, kept - 1);
    return found;
}

spread_panel *add_panel(spread_page *page, const char *title, const char *axis_title) {
    spread_panel *panel = &page->panels[page->panel_count++];
    *panel = (spread_panel){phrase_of("%s", title), .axis_title = phrase_of("%s", axis_title)};
    return panel;
}

void add_row(spread_panel *panel, const char *name, spread values, bool stressed) {
    spread_row *row = &panel->rows[panel->row_count++];
    *row = (spread_row){.values = values, .stressed = stressed};
    snprintf(row->name, sizeof row->name, "%.39s", name);
}

static chart_axis axis_for(const spread_page *page, const spread_panel *own) {
    double least = INFINITY;
    double most = 1e-9;
    for (const spread_panel *panel = page->panels; panel < page->panels + page->panel_count;
         panel++) {
        for (int i = 0; i < panel->row_count && (page->style != BARS || panel == own); i++) {
            double lowest = panel->rows[i].values.lowest;
            least =
                isnan(lowest) ? least : fmin(least, fmax(lowest, page->style == BOXES ? 1 : 1e-4));
            most = fmax(most, panel->rows[i].values.highest);
        }
    }
    double widest = page->style == BOXES ? 1e4 : 1e6; // an arrow shows what lies beyond
    chart_axis scale =
        page->style == BARS
            ? (chart_axis){0, .high = 1.04 * most}
            : decades_around(least, fmin(most, widest * pow(10, floor(log10(least)))));
    scale.title = own->axis_title;
    return scale;
}

static spot spot_of(const chart *plot, double value, double y) {
    return (spot){chart_spot(plot, fmin(fmax(value, plot->across.low), plot->across.high), 0).x, y};
}

static void draw_spread(draw_list *list, const chart *plot, spread values, double y,
                        spread_style style, colour hue) {
    spot median = spot_of(plot, values.median, y);
    if (style == BARS) {
        draw_box(list, (area){plot->box.x, y - 7, median.x - plot->box.x, 14}, hue, 0);
        return;
    }
    pen stroke = {hue, 2, false};
    spot ends[] = {spot_of(plot, values.lowest, y), spot_of(plot, values.highest, y)};
    draw_line(list, ends[0], ends[1], stroke);
    for (int i = 0; i < 2; i++) {
        draw_line(list, shifted(ends[i], 0, -4), shifted(ends[i], 0, 4), stroke);
    }
    if (values.highest > plot->across.high) {
        draw_arrow_head(list, shifted(ends[1], -1, 0), shifted(ends[1], 5, 0), stroke);
    }
    if (style == BOXES) {
        double left = spot_of(plot, values.lower, y).x;
        draw_box(list, (area){left, y - 7, spot_of(plot, values.upper, y).x - left, 14},
                 blend(WHITE, hue, 0.6), 0);
        draw_line(list, shifted(median, 0, -8), shifted(median, 0, 8), (pen){INK, 2, false});
    } else {
        draw_mark(list, median, DISC, 5, hue);
    }
}

static void draw_one_panel(draw_list *list, const spread_page *page, const spread_panel *panel,
                           area box) {
    draw_chart_title(list, &box, panel->title.text);
    cut_bottom(&box, CHART_BELOW);
    area names = cut_left(&box, page->style == BARS ? CHART_LEFT : 120);
    area numbers = cut_left(&box, 68);
    cut_right(&box, 12);
    chart plot = {box, axis_for(page, panel), {0, 1, .unmarked = true}};
    for (int i = 0; i < panel->row_count; i += 2) { // stripes lead the eye along a row
        area line = grid_cell(box, 1, panel->row_count, i, 0);
        draw_box(list, (area){names.x, line.y, box.x + box.width - names.x, line.height}, BACKDROP,
                 0);
    }
    draw_axes(list, &plot, true);
    for (int i = 0; i < panel->row_count; i++) {
        const spread_row *row = &panel->rows[i];
        double down = (i + 0.5) / panel->row_count;
        type_style style = {13.5, row->stressed ? RED : INK, LEFT, .bold = row->stressed};
        draw_text_within(list, shifted(spot_in(names, 0, down), 3, 0), names.width - 3, row->name,
                         style);
        style.anchor = RIGHT;
        draw_text_within(list, shifted(spot_in(numbers, 1, down), -9, 0), numbers.width - 10,
                         isinf(row->values.median) ? "∞" : short_number(row->values.median).text,
                         style);
        if (!isnan(row->values.median)) {
            draw_spread(list, &plot, row->values, spot_in(box, 0, down).y, page->style,
                        row->stressed ? RED : BLUE);
        }
    }
}

void draw_spreads(draw_list *list, const spread_page *page) {
    int columns = page->panel_count > 4 ? 3 : 1 + (page->panel_count > 1);
    int rows = (page->panel_count + columns - 1) / columns;
    area rest = start_page(list, (spot){columns > 2 ? 1200 : 900, 250.0 * rows}, page->title.text);
    draw_page_remark(list, &rest, page->remark.text);
    cut_top(&rest, 10);
    for (int i = 0; i < page->panel_count; i++) {
        draw_one_panel(list, page, &page->panels[i], grid_cell(rest, columns, rows, i, 14));
    }
}
