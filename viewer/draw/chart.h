// Axes, curves and coloured cells.
#ifndef VIEWER_DRAW_CHART_H
#define VIEWER_DRAW_CHART_H

#include "run/json.h"
#include "run/words.h"
#include "viewer/draw/draw.h"

typedef struct {
    double low, high;
    bool logarithmic;
    bool whole;         // ticks only at whole numbers
    const cJSON *names; // a list, or NULL: the ticks at 0, 1, 2, ... are named by its items
    phrase title;
    bool unmarked; // upward only: no ticks and no title
} chart_axis;

typedef struct {
    area box; // of the data; ticks and titles go around it
    chart_axis across, up;
} chart;

// The room that ticks and titles take to the left of the data, and below it.
enum { CHART_LEFT = 72, CHART_BELOW = 44 };

double round_step(double least);   // the next of 1, 2 or 5 times a power of ten
phrase short_number(double value); // three digits
phrase value_label(const cJSON *value);

// Whole powers of ten around the positive values from `least` to `most`.
chart_axis decades_around(double least, double most);

// Scales the page so that it has at least this size, clears it and returns the room below the
// title.
area start_page(draw_list *list, spot least_size, const char *title);
void draw_page_remark(draw_list *list, area *rest, const char *text); // cut off the top
void draw_chart_title(draw_list *list, area *rest, const char *text); // likewise

spot chart_spot(const chart *plot, double x, double y);
void draw_axes(draw_list *list, const chart *plot, bool with_grid);

// A value that is not finite leaves a gap.
void draw_curve(draw_list *list, const chart *plot, const spot *values, size_t count, pen stroke);

// The cells go row by row from the top.
void draw_cells(draw_list *list, area box, const colour *cells, size_t columns, size_t rows);
colour heat_colour(double share);
void draw_colour_bar(draw_list *list, area box, chart_axis scale);

#endif
