// The panels that the readouts of a pair and of a sequence are made of.
#include "viewer/screen/screen.h"

card draw_blank_card(draw_list *list, area box, const char *name, colour edge) {
    draw_panel(list, box, blend(WHITE, edge, edge == EDGE ? 0 : 0.08), edge);
    box = inset(box, 10, 7);
    card parts = {.words = box};
    if (box.width > 2.6 * box.height) {
        parts.words = cut_left(&box, 0.44 * box.width);
        parts.beside = box;
    }
    draw_text_within(list, spot_in(cut_top(&parts.words, 18), 0, 0.5), parts.words.width, name,
                     (type_style){parts.words.width < 115 ? 11.5 : 13.5, MUTED, .anchor = LEFT});
    return parts;
}

void draw_card_value(draw_list *list, area *words, double size, const char *text, colour ink) {
    area line = cut_top(words, 1.3 * size);
    draw_text_within(list, spot_in(line, 0, 0.5), line.width - 4, text,
                     (type_style){size, ink, .bold = true});
}

area card_chart(card parts) {
    return inset(parts.beside.width > 0 ? parts.beside : parts.words, 4, 4);
}

// Also draws the base line, and lets the chart be dragged like the timeline.
void draw_cursor(viewer *state, draw_list *list, const chart *plot, double at) {
    area box = plot->box;
    double cursor = chart_spot(plot, at, 1).x;
    draw_line(list, spot_in(box, 0, 1), spot_in(box, 1, 1), (pen){EDGE, 1.5, false});
    draw_line(list, (spot){cursor, box.y}, (spot){cursor, box.y + box.height},
              (pen){ORANGE, 1.5, false});
    add_region(state, (region){TIMELINE, .box = box});
}

void draw_judgement(draw_list *list, area box, const char *word, colour fill, const char *subject,
                    const char *explanation) {
    draw_panel(list, box, WHITE, EDGE);
    box = inset(box, 10, 7);
    area heading = cut_top(&box, 26);
    cut_left(&heading, draw_badge(list, spot_in(heading, 0, 0.5), word, fill).width + 8);
    draw_text_within(list, spot_in(heading, 0, 0.5), heading.width, subject,
                     (type_style){12.5, MUTED, .anchor = LEFT});
    cut_top(&box, 4);
    draw_paragraph(list, box, explanation,
                   (type_style){box.width > 290 ? 15.5 : 13, INK, .anchor = LEFT});
}
