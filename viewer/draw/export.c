// Figures to files.
#include "viewer/draw/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>

cairo_surface_t *create_image(const figure *drawing) {
    return cairo_image_surface_create(CAIRO_FORMAT_RGB24,
                                      (int)round(drawing->width * drawing->pixel_ratio),
                                      (int)round(drawing->height * drawing->pixel_ratio));
}

double paint_frame(const figure *drawing, size_t frame, cairo_surface_t *surface) {
    draw_list list = canvas_open_list(drawing->width, drawing->height, drawing->pixel_ratio);
    double seconds = drawing->paint(drawing->context, &list, frame);
    canvas_replay(&list, surface);
    canvas_close_list(&list);
    return seconds;
}

// A failed write leaves its mark on the stream, which output_commit reports with the reason.
static cairo_status_t pass_bytes(void *stream, const unsigned char *bytes, unsigned size) {
    fwrite(bytes, 1, size, stream);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *create_surface(const figure *drawing, const char *path, FILE *stream) {
    if (has_extension(path, ".svg")) {
        return cairo_svg_surface_create_for_stream(pass_bytes, stream, drawing->width,
                                                   drawing->height);
    }
    if (!has_extension(path, ".pdf")) {
        return create_image(drawing);
    }
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(pass_bytes, stream, drawing->width, drawing->height);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE,
                                   ""); // the same bytes on every run
    return surface;
}

static bool write_still(const figure *drawing, const char *path, FILE *stream) {
    cairo_surface_t *surface = create_surface(drawing, path, stream);
    paint_frame(drawing, 0, surface);
    bool good =
        !has_extension(path, ".png") ||
        cairo_surface_write_to_png_stream(surface, pass_bytes, stream) == CAIRO_STATUS_SUCCESS;
    cairo_surface_finish(surface);
    good = good && cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(surface);
    return good;
}

bool export_figure(const figure *drawing, const char *path, failure *error) {
    output_file file;
    if (!output_open(path, &file, error)) {
        return false;
    }
    bool drawn = has_extension(path, ".gif") ? write_gif(drawing, file.stream)
                                             : write_still(drawing, path, file.stream);
    return output_finish(&file, drawn || FAIL(error, "%.300s: cannot draw this figure", path),
                         error);
}
