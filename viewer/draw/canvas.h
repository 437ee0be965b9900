// The cairo back end: a draw list to pixels, PNG, SVG, PDF or an animated GIF.
#ifndef VIEWER_DRAW_CANVAS_H
#define VIEWER_DRAW_CANVAS_H

#include "io/io.h"
#include "viewer/draw/draw.h"

#include <cairo.h>

// canvas.c: an empty list that measures its text with cairo. Free it with canvas_close_list.
draw_list canvas_open_list(double width, double height, double pixel_ratio);
void canvas_close_list(draw_list *list);

// An image surface has the list's pixels; on any other, one unit is one point.
void canvas_replay(const draw_list *list, cairo_surface_t *surface);

// Fills the list with one frame, and returns how many seconds that frame should stay.
typedef double painter(void *context, draw_list *list, size_t frame);

typedef struct {
    double width, height, pixel_ratio;
    size_t frames; // only a GIF has more than the first
    painter *paint;
    void *context;
} figure;

// export.c: the extension picks the format. The file is complete or absent.
bool export_figure(const figure *drawing, const char *path, failure *error);
cairo_surface_t *create_image(const figure *drawing);
double paint_frame(const figure *drawing, size_t frame, cairo_surface_t *surface);

// gif.c
bool write_gif(const figure *drawing, FILE *stream);

#endif
