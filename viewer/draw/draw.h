// The draw list. Scenes, plots and widgets fill it, and a back end replays it to the window or a
// file. Tests read it directly. It knows neither SDL2 nor cairo.
#ifndef VIEWER_DRAW_DRAW_H
#define VIEWER_DRAW_DRAW_H

#include "viewer/draw/colours.h"

#include <stdbool.h>
#include <stddef.h>

// In points from the top left.
typedef struct {
    double x, y;
} spot;

typedef struct {
    double x, y, width, height;
} area;

typedef struct {
    colour colour;
    double width;
    bool dashed;
} pen;

typedef enum { DISC, SQUARE, TRIANGLE, RING, CROSS } marker;

typedef enum { LEFT, CENTRE, RIGHT } text_anchor;

typedef struct {
    double size;
    colour colour;
    text_anchor anchor;
    bool bold;
    bool upward; // reads from bottom to top
} type_style;

typedef enum { BOX, POLYGON, POLYLINE, SEGMENTS, MARKS, TEXT_LINE, IMAGE, CLIP } draw_kind;

typedef struct {
    draw_kind kind;
    pen pen;      // the width is also a box's corner radius, and a mark's radius
    area box;     // of a box, image or clip, and around a text
    marker shape; // of marks
    spot *spots;  // corners, the two ends of each segment, or the marks' centres
    size_t count;
    char *text;
    type_style style;
    colour *pixels; // opaque, or 0 for clear
    int columns, rows;
} draw_command;

typedef double text_measure(void *context, const char *text, type_style style);

typedef struct {
    draw_command *commands;
    size_t count;
    area page, clip;
    double zoom;        // the page's points are this many of the window's or the file's
    double pixel_ratio; // pixels per point of the page
    text_measure *measure;
    void *measure_context;
} draw_list;

// ---- draw.c ----

void draw_clear(draw_list *list);             // frees the commands
void draw_zoom(draw_list *list, double zoom); // enlarges everything, and so shrinks the page
draw_command *draw_add(draw_list *list, draw_command command);

void draw_clip(draw_list *list, area box); // until the next; list->page undoes it
void draw_box(draw_list *list, area box, colour fill, double radius);
void draw_panel(draw_list *list, area box, colour fill, colour edge);
void draw_polygon(draw_list *list, const spot *corners, size_t count, colour fill);
void draw_polyline(draw_list *list, const spot *corners, size_t count, pen stroke);
void draw_line(draw_list *list, spot from, spot to, pen stroke);
void draw_arrow(draw_list *list, spot from, spot to, pen stroke);
void draw_arrow_head(draw_list *list, spot from, spot to, pen stroke);
void draw_mark(draw_list *list, spot at, marker shape, double radius, colour fill);

// Returns its pixels, row by row and clear, for the caller to fill.
draw_command *draw_image(draw_list *list, area box);

// ---- text.c: `at` is on the middle of the line ----

double text_width(const draw_list *list, const char *text, type_style style);
area draw_text(draw_list *list, spot at, const char *text, type_style style);

// Makes the type a little smaller if need be, and past that shortens the text.
area draw_text_within(draw_list *list, spot at, double width, const char *text, type_style style);
void draw_paragraph(draw_list *list, area box, const char *text, type_style style);
double paragraph_height(const draw_list *list, double width, const char *text, type_style style);

// ---- Layout: each cut takes a strip off one side of `rest` and returns it ----

static inline area cut_top(area *rest, double height) {
    rest->y += height, rest->height -= height;
    return (area){rest->x, rest->y - height, rest->width, height};
}

static inline area cut_bottom(area *rest, double height) {
    rest->height -= height;
    return (area){rest->x, rest->y + rest->height, rest->width, height};
}

static inline area cut_left(area *rest, double width) {
    rest->x += width, rest->width -= width;
    return (area){rest->x - width, rest->y, width, rest->height};
}

static inline area cut_right(area *rest, double width) {
    rest->width -= width;
    return (area){rest->x + rest->width, rest->y, width, rest->height};
}

static inline area inset(area box, double x, double y) {
    return (area){box.x + x, box.y + y, box.width - 2 * x, box.height - 2 * y};
}

// The place at these shares of the width and the height.
static inline spot spot_in(area box, double across, double down) {
    return (spot){box.x + across * box.width, box.y + down * box.height};
}

static inline area grid_cell(area box, int columns, int rows, int index, double gap) {
    double width = (box.width + gap) / columns;
    double height = (box.height + gap) / rows;
    int row = index / columns;
    return (area){box.x + width * (index % columns), box.y + height * row, width - gap,
                  height - gap};
}

static inline bool contains(area box, spot at) {
    return at.x >= box.x && at.x <= box.x + box.width && at.y >= box.y &&
           at.y <= box.y + box.height;
}

static inline bool overlap(area a, area b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static inline spot shifted(spot at, double x, double y) {
    return (spot){at.x + x, at.y + y};
}

#endif
