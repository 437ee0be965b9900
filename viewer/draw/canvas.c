#include "viewer/draw/canvas.h"

#include "core/algebra.h"

#include <SDL_stdinc.h>

static void set_colour(cairo_t *cairo, colour fill) {
    cairo_set_source_rgba(cairo, (fill >> 16 & 255) / 255.0, (fill >> 8 & 255) / 255.0,
                          (fill & 255) / 255.0, (fill >> 24) / 255.0);
}

// Without hinted widths, a text that fits on the screen also fits in every export.
static cairo_t *create_context(cairo_surface_t *surface) {
    cairo_t *cairo = cairo_create(surface);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return cairo;
}

// A file name need not be UTF-8, and cairo draws nothing more once it has met such bytes.
static int make_glyphs(cairo_t *cairo, const char *text, type_style style, cairo_glyph_t **glyphs) {
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, style.size);
    char *valid = SDL_iconv_string("UTF-8", "UTF-8", text, SDL_strlen(text) + 1);
    int count = 0;
    cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(cairo), 0, 0, valid, -1, glyphs, &count,
                                     NULL, NULL, NULL);
    SDL_free(valid);
    return count;
}

static double measure_text(void *cairo, const char *text, type_style style) {
    cairo_glyph_t *glyphs = NULL;
    int count = make_glyphs(cairo, text, style, &glyphs);
    cairo_text_extents_t extents;
    cairo_glyph_extents(cairo, glyphs, count, &extents);
    cairo_glyph_free(glyphs);
    return extents.x_advance;
}

draw_list canvas_open_list(double width, double height, double pixel_ratio) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
    area page = {0, 0, width, height};
    draw_list list = {NULL, 0, page, page, 1, pixel_ratio, measure_text, create_context(surface)};
    cairo_surface_destroy(surface);
    return list;
}

void canvas_close_list(draw_list *list) {
    draw_clear(list);
    cairo_destroy(list->measure_context);
}

static void replay_text(cairo_t *cairo, const draw_command *command) {
    const double baseline = 0.86 * command->style.size; // below the top of the box
    area box = command->box;
    cairo_save(cairo);
    if (command->style.upward) {
        cairo_translate(cairo, box.x + baseline, box.y + box.height);
        cairo_rotate(cairo, -PI / 2);
    } else {
        cairo_translate(cairo, box.x, box.y + baseline);
    }
    cairo_glyph_t *glyphs = NULL;
    int count = make_glyphs(cairo, command->text, command->style, &glyphs);
    set_colour(cairo, command->style.colour);
    cairo_show_glyphs(cairo, glyphs, count);
    cairo_glyph_free(glyphs);
    cairo_restore(cairo);
}

static void replay_box(cairo_t *cairo, area box, double radius) {
    area inner = inset(box, radius, radius);
    for (int corner = 0; corner < 4; corner++) {
        spot centre = spot_in(inner, corner == 0 || corner == 3, corner < 2);
        cairo_arc(cairo, centre.x, centre.y, radius, corner * PI / 2, (corner + 1) * PI / 2);
    }
    cairo_fill(cairo);
}

static void replay_mark(cairo_t *cairo, spot at, marker shape, double radius) {
    if (shape == SQUARE) {
        cairo_rectangle(cairo, at.x - radius, at.y - radius, 2 * radius, 2 * radius);
    } else if (shape == TRIANGLE) {
        cairo_move_to(cairo, at.x, at.y - 1.3 * radius);
        cairo_rel_line_to(cairo, 1.2 * radius, 2.1 * radius);
        cairo_rel_line_to(cairo, -2.4 * radius, 0);
    } else if (shape == CROSS) {
        cairo_move_to(cairo, at.x - radius, at.y - radius);
        cairo_rel_line_to(cairo, 2 * radius, 2 * radius);
        cairo_move_to(cairo, at.x - radius, at.y + radius);
        cairo_rel_line_to(cairo, 2 * radius, -2 * radius);
    } else {
        cairo_arc(cairo, at.x, at.y, radius, 0, 2 * PI);
    }
    (shape == RING || shape == CROSS ? cairo_stroke : cairo_fill)(cairo);
}

// Cairo is much faster with many small paths than with one that crosses itself.
static void replay_spots(cairo_t *cairo, const draw_command *command) {
    pen stroke = command->pen;
    cairo_set_line_width(cairo, command->kind == MARKS ? 1.5 : stroke.width);
    cairo_set_dash(cairo, (double[]){3 + 2 * stroke.width, 2 + stroke.width}, stroke.dashed ? 2 : 0,
                   0);
    for (size_t i = 0; i < command->count; i++) {
        spot at = command->spots[i];
        if (command->kind == MARKS) {
            replay_mark(cairo, at, command->shape, stroke.width);
            continue;
        }
        cairo_line_to(cairo, at.x, at.y);
        if (i + 1 == command->count || (command->kind == SEGMENTS && i % 2 == 1)) {
            (command->kind == POLYGON ? cairo_fill : cairo_stroke)(cairo);
        }
    }
}

static void replay_image(cairo_t *cairo, const draw_command *command) {
    cairo_surface_t *image = cairo_image_surface_create_for_data(
        (unsigned char *)command->pixels, CAIRO_FORMAT_ARGB32, command->columns, command->rows,
        command->columns * (int)sizeof(colour));
    cairo_save(cairo);
    cairo_translate(cairo, command->box.x, command->box.y);
    cairo_scale(cairo, fmax(command->box.width, 1) / command->columns,
                fmax(command->box.height, 1) / command->rows);
    cairo_set_source_surface(cairo, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_finish(image); // a PDF is written later, and takes its own copy now
    cairo_surface_destroy(image);
}

// A clip between pixels would have to be applied as a mask, to everything that is drawn.
static void replay_clip(cairo_t *cairo, area box, double ratio) {
    cairo_reset_clip(cairo);
    cairo_rectangle(cairo, round(box.x * ratio) / ratio, round(box.y * ratio) / ratio,
                    round(box.width * ratio) / ratio, round(box.height * ratio) / ratio);
    cairo_clip(cairo);
}

void canvas_replay(const draw_list *list, cairo_surface_t *surface) {
    cairo_t *cairo = create_context(surface);
    bool pixels = cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE;
    double scale = pixels ? list->pixel_ratio : list->zoom;
    cairo_scale(cairo, scale, scale);
    for (size_t i = 0; i < list->count; i++) {
        const draw_command *command = &list->commands[i];
        set_colour(cairo, command->pen.colour);
        switch (command->kind) {
        case BOX:
            replay_box(cairo, command->box, command->pen.width);
            break;
        case TEXT_LINE:
            replay_text(cairo, command);
            break;
        case IMAGE:
            replay_image(cairo, command);
            break;
        case CLIP:
            replay_clip(cairo, command->box, list->pixel_ratio);
            break;
        default:
            replay_spots(cairo, command);
        }
    }
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
}
