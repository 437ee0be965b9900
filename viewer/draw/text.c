// Lines and paragraphs. Fonts differ between systems, so every text is measured and made to fit.
#include "io/memory.h"
#include "run/words.h"
#include "viewer/draw/draw.h"

#include <math.h>
#include <string.h>

#define LINE_PITCH 1.36
#define SMALLEST_SHARE 0.8 // of the wanted size

// The share of a text that lies before its anchor.
static double share_before(type_style style) {
    return (double)style.anchor / (double)RIGHT;
}

double text_width(const draw_list *list, const char *text, type_style style) {
    return list->measure(list->measure_context, text, style);
}

area draw_text(draw_list *list, spot at, const char *text, type_style style) {
    double width = text_width(list, text, style);
    double before = width * share_before(style);
    area box = style.upward
                   ? (area){at.x - style.size / 2, at.y + before - width, style.size, width}
                   : (area){at.x - before, at.y - style.size / 2, width, style.size};
    draw_add(list, (draw_command){TEXT_LINE, .box = box, .text = copy_text(text), .style = style});
    return box;
}

area draw_text_within(draw_list *list, spot at, double width, const char *text, type_style style) {
    phrase shown = phrase_of("%.300s", text);
    double share = width / text_width(list, shown.text, style);
    if (share >= 1 || !isfinite(share)) {
        return draw_text(list, at, shown.text, style);
    }
    style.size *= fmax(floor(20 * share) / 20, SMALLEST_SHARE);
    for (int kept = (int)strlen(shown.text);
         kept > 0 && text_width(list, shown.text, style) > width; kept--) {
        shown = phrase_of("%.*s…", kept - 1, text);
    }
    return draw_text(list, at, shown.text, style);
}

// Moves past as many words as fit in the width, and at least one.
static phrase take_line(const draw_list *list, const char **rest, double width, type_style style) {
    const char *start = *rest;
    const char *end = start;
    for (double used = 0; *end != '\0' && *end != '\n';) {
        size_t size = strspn(end, " ");
        size += strcspn(end + size, " \n");
        used += text_width(list, phrase_of("%.*s", (int)size, end).text, style);
        if (used > width && end > start) {
            break;
        }
        end += size;
    }
    *rest = end + strspn(end, " \n");
    return phrase_of("%.*s", (int)(end - start), start);
}

double paragraph_height(const draw_list *list, double width, const char *text, type_style style) {
    enum { MOST_LINES = 50 };
    int lines = 0;
    for (; *text != '\0' && lines < MOST_LINES; lines++) {
        take_line(list, &text, width, style);
    }
    return lines * LINE_PITCH * style.size;
}

void draw_paragraph(draw_list *list, area box, const char *text, type_style style) {
    double smallest = SMALLEST_SHARE * style.size;
    while (style.size > smallest &&
           paragraph_height(list, box.width, text, style) > box.height + 1) {
        style.size -= 0.5;
    }
    double pitch = LINE_PITCH * style.size;
    while (*text != '\0' && box.height + 1 >= pitch) {
        spot at = spot_in(cut_top(&box, pitch), share_before(style), 0.5);
        phrase line = take_line(list, &text, box.width, style);
        append(&line, "%s", *text != '\0' && box.height + 1 < pitch ? " …" : "");
        draw_text_within(list, at, box.width + 1, line.text, style);
    }
}
