// An animated GIF with one palette for all frames, so that nothing flickers.
#include "viewer/draw/canvas.h"

#include <gif_lib.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

enum { COLOURS = 256, UNCHANGED = COLOURS - 1, REMEMBERED = 4099 };

typedef struct {
    GifColorType entries[COLOURS];
    struct {
        colour pixel;
        GifPixelType index;
    } recent[REMEMBERED];
} palette;

static GifColorType split(colour pixel) {
    return (GifColorType){(GifByteType)(pixel >> 16), (GifByteType)(pixel >> 8),
                          (GifByteType)pixel};
}

// A smooth edge is a mix of two of the theme's colours, so the palette holds those mixes.
static palette *create_palette(void) {
    static const colour mixes[][2] = {
        {WHITE, INK},   {MUTED, WHITE},  {BLUE, WHITE}, {SKY, WHITE},    {ORANGE, WHITE},
        {BROWN, WHITE}, {GREEN, WHITE},  {RED, WHITE},  {PURPLE, WHITE}, {INK, ORANGE},
        {BLUE, ORANGE}, {GREEN, ORANGE}, {BLUE, INK},   {GHOST, BLUE},   {GRID, GREEN},
        {EDGE, RED},    {BACKDROP, INK}};
    enum { MIXES = sizeof mixes / sizeof *mixes, STEPS = UNCHANGED / MIXES };
    palette *made = allocate_zeroed(1, sizeof *made);
    for (int i = 0; i < MIXES * STEPS; i++) {
        made->entries[i] =
            split(blend(mixes[i / STEPS][0], mixes[i / STEPS][1], (double)(i % STEPS) / STEPS));
    }
    return made;
}

static GifPixelType nearest_entry(palette *colours, colour pixel) {
    size_t slot = pixel % REMEMBERED;
    int least = colours->recent[slot].pixel == pixel ? 0 : INT_MAX;
    GifColorType wanted = split(pixel);
    for (int i = 0; least > 0 && i < UNCHANGED; i++) {
        GifColorType entry = colours->entries[i];
        int apart = abs(entry.Red - wanted.Red) + abs(entry.Green - wanted.Green) +
                    abs(entry.Blue - wanted.Blue);
        if (apart < least) {
            least = apart;
            colours->recent[slot].index = (GifPixelType)i;
        }
    }
    colours->recent[slot].pixel = pixel;
    return colours->recent[slot].index;
}

// Pixels that `shown` holds already are left clear, which compresses to almost nothing.
static bool put_frame(GifFileType *gif, palette *colours, const colour *pixels, colour *shown,
                      double seconds) {
    GifByteType control[4];
    EGifGCBToExtension(
        &(GraphicsControlBlock){DISPOSE_DO_NOT, false, (int)round(100 * seconds), UNCHANGED},
        control);
    bool good = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
                EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, false, NULL);
    GifPixelType *line = allocate((size_t)gif->SWidth, 1);
    for (int row = 0; good && row < gif->SHeight; row++) {
        for (int column = 0; column < gif->SWidth; column++, pixels++, shown++) {
            colour pixel = *pixels | 0xFF000000U;
            line[column] = pixel == *shown ? UNCHANGED : nearest_entry(colours, pixel);
            *shown = pixel;
        }
        good = EGifPutLine(gif, line, gif->SWidth);
    }
    free(line);
    return good;
}

static bool put_header(GifFileType *gif, palette *colours, cairo_surface_t *image) {
    EGifSetGifVersion(gif, true);
    return EGifPutScreenDesc(gif, cairo_image_surface_get_width(image),
                             cairo_image_surface_get_height(image), 8, 0,
                             &(ColorMapObject){COLOURS, 8, false, colours->entries}) &&
           EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0") && // repeats for ever
           EGifPutExtensionBlock(gif, 3, "\1\0\0") && EGifPutExtensionTrailer(gif);
}

static int pass_bytes(GifFileType *gif, const GifByteType *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, gif->UserData); // output_commit reports a failure
    return size;
}

bool write_gif(const figure *drawing, FILE *stream) {
    GifFileType *gif = EGifOpen(stream, pass_bytes, NULL);
    if (gif == NULL) {
        return false;
    }
    palette *colours = create_palette();
    cairo_surface_t *image = create_image(drawing);
    const colour *pixels = (const void *)cairo_image_surface_get_data(image);
    bool good = pixels != NULL && put_header(gif, colours, image);
    colour *shown = allocate_zeroed((size_t)gif->SWidth * (size_t)gif->SHeight, sizeof *shown);
    for (size_t frame = 0; good && frame < drawing->frames; frame++) {
        good = put_frame(gif, colours, pixels, shown, paint_frame(drawing, frame, image));
    }
    free(shown);
    free(colours);
    cairo_surface_destroy(image);
    return EGifCloseFile(gif, NULL) && good;
}
