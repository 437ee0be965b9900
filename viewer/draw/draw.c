#include "viewer/draw/draw.h"

#include "io/memory.h"

#include <math.h>
#include <stdlib.h>

void draw_clear(draw_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->commands[i].spots);
        free(list->commands[i].text);
        free(list->commands[i].pixels);
    }
    free(list->commands);
    list->commands = NULL;
    list->count = 0;
}

void draw_zoom(draw_list *list, double zoom) {
    list->zoom *= zoom;
    list->pixel_ratio *= zoom;
    list->clip = list->page = (area){0, 0, list->page.width / zoom, list->page.height / zoom};
}

draw_command *draw_add(draw_list *list, draw_command command) {
    list->commands = with_room(list->commands, list->count, sizeof command);
    list->commands[list->count] = command;
    return &list->commands[list->count++];
}

void draw_clip(draw_list *list, area box) {
    list->clip = box;
    draw_add(list, (draw_command){CLIP, .box = box});
}

// Edges that lie between pixels would be blurred.
static area on_pixels(const draw_list *list, area box) {
    double ratio = list->pixel_ratio;
    return (area){round(box.x * ratio) / ratio, round(box.y * ratio) / ratio,
                  round(box.width * ratio) / ratio, round(box.height * ratio) / ratio};
}

void draw_box(draw_list *list, area box, colour fill, double radius) {
    if (box.width > 0 && box.height > 0) {
        radius = fmin(radius, fmin(box.width, box.height) / 2);
        draw_add(list, (draw_command){BOX, {fill, radius, false}, .box = on_pixels(list, box)});
    }
}

void draw_panel(draw_list *list, area box, colour fill, colour edge) {
    box = on_pixels(list, box);
    draw_box(list, box, edge, 7);
    draw_box(list, inset(box, 1, 1), fill, 6);
}

void draw_polygon(draw_list *list, const spot *corners, size_t count, colour fill) {
    draw_add(list, (draw_command){POLYGON,
                                  {.colour = fill},
                                  .count = count,
                                  .spots = copy_of(corners, count, sizeof *corners)});
}

void draw_polyline(draw_list *list, const spot *corners, size_t count, pen stroke) {
    draw_add(list, (draw_command){POLYLINE, stroke, .count = count,
                                  .spots = copy_of(corners, count, sizeof *corners)});
}

// Lines and marks that look like the one before join its command.
static void add_spot(draw_list *list, draw_kind kind, pen stroke, marker shape, spot at) {
    draw_command *last = list->count > 0 ? &list->commands[list->count - 1] : NULL;
    if (last == NULL || last->kind != kind || last->shape != shape ||
        last->pen.colour != stroke.colour || last->pen.width != stroke.width ||
        last->pen.dashed != stroke.dashed) {
        last = draw_add(list, (draw_command){kind, stroke, .shape = shape});
    }
    last->spots = with_room(last->spots, last->count, sizeof at);
    last->spots[last->count++] = at;
}

// Narrows the shares of a line that lie between two limits along one axis (Liang and Barsky).
static void keep_between(double from, double change, double low, double high, double shares[2]) {
    double first = (low - from) / change;
    double second = (high - from) / change;
    shares[0] = fmax(shares[0], fmin(first, second));
    shares[1] = fmin(shares[1], fmax(first, second));
}

// Zoomed in, a line can be millions of points long, which is more than a back end can hold.
void draw_line(draw_list *list, spot from, spot to, pen stroke) {
    area seen = inset(list->clip, -10, -10);
    spot change = {to.x - from.x, to.y - from.y};
    double shares[2] = {0, 1};
    keep_between(from.x, change.x, seen.x, seen.x + seen.width, shares);
    keep_between(from.y, change.y, seen.y, seen.y + seen.height, shares);
    for (int end = 0; end < 2 && shares[0] < shares[1] && isfinite(change.x + change.y); end++) {
        add_spot(list, SEGMENTS, stroke, DISC,
                 shifted(from, shares[end] * change.x, shares[end] * change.y));
    }
}

void draw_arrow_head(draw_list *list, spot from, spot to, pen stroke) {
    double share = (5 + 2 * stroke.width) / hypot(to.x - from.x, to.y - from.y);
    spot along = {(to.x - from.x) * share, (to.y - from.y) * share};
    spot base = shifted(to, -along.x / 2, -along.y / 2);
    if (isfinite(share) && contains(list->clip, to)) {
        draw_polygon(list,
                     (spot[]){shifted(base, along.x, along.y),
                              shifted(base, along.y / 2, -along.x / 2),
                              shifted(base, -along.y / 2, along.x / 2)},
                     3, stroke.colour);
    }
}

void draw_arrow(draw_list *list, spot from, spot to, pen stroke) {
    draw_line(list, from, to, stroke);
    draw_arrow_head(list, from, to, stroke);
}

void draw_mark(draw_list *list, spot at, marker shape, double radius, colour fill) {
    if (radius < 1e4 && contains(inset(list->clip, -radius, -radius), at)) {
        add_spot(list, MARKS, (pen){fill, radius, false}, shape, at);
    }
}

draw_command *draw_image(draw_list *list, area box) {
    box = on_pixels(list, box);
    int columns = (int)fmax(round(box.width * list->pixel_ratio), 1);
    int rows = (int)fmax(round(box.height * list->pixel_ratio), 1);
    return draw_add(list, (draw_command){IMAGE, .box = box, .columns = columns, .rows = rows,
                                         .pixels = allocate_zeroed((size_t)columns * (size_t)rows,
                                                                   sizeof(colour))});
}
