// A page of panels that compare named rows: as box plots, ranges or single values.
#ifndef VIEWER_DRAW_SPREADS_H
#define VIEWER_DRAW_SPREADS_H

#include "viewer/draw/chart.h"

typedef struct {
    double lowest, lower, median, upper, highest; // `lower` and `upper` are the quartiles
} spread;

// Leaves out what is NaN, and reorders the rest. With nothing left, all five are NaN.
spread spread_of(double *values, size_t count);

typedef struct {
    char name[40];
    spread values;
    bool stressed;
} spread_row;

enum { MOST_ROWS = 10, MOST_PANELS = 6 };

typedef struct {
    phrase title, axis_title;
    spread_row rows[MOST_ROWS];
    int row_count;
} spread_panel;

typedef enum {
    BARS,   // the medians, each panel with its own axis from 0
    RANGES, // from lowest to highest, on one logarithmic axis
    BOXES   // the same with the quartiles
} spread_style;

typedef struct {
    phrase title, remark;
    spread_style style;
    spread_panel panels[MOST_PANELS];
    int panel_count;
} spread_page;

spread_panel *add_panel(spread_page *page, const char *title, const char *axis_title);
void add_row(spread_panel *panel, const char *name, spread values, bool stressed);
void draw_spreads(draw_list *list, const spread_page *page);

#endif
