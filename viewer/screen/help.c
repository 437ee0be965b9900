// The list of keys, over everything else.
#include "viewer/screen/screen.h"

static const char *const mouse_help[][2] = {
    {"Drag", "Pan in 2D, orbit in 3D"},
    {"Right drag", "Pan"},
    {"Wheel", "Zoom"},
    {"Blue handles", "Move and turn the start"},
    {"Hover", "A point's pair, distance and weight"},
    {"Drop files", "Source and target, a case or a result"},
};

static void draw_row(draw_list *list, area box, const char *keys, const char *help) {
    area left = cut_left(&box, 0.3 * box.width);
    draw_text_within(list, spot_in(left, 0, 0.5), left.width - 6, keys,
                     (type_style){14, BLUE, .bold = true});
    draw_text_within(list, spot_in(box, 0, 0.5), box.width - 10, help,
                     (type_style){14, INK, .anchor = LEFT});
}

void draw_help(draw_list *list) {
    enum { MOUSE_ROWS = sizeof mouse_help / sizeof *mouse_help };
    int keys = 0;
    while (actions[keys].keys != NULL) {
        keys++;
    }
    int rows = (keys + MOUSE_ROWS + 1) / 2;
    area box = inset(list->page, fmax((list->page.width - 940) / 2, GAP),
                     fmax((list->page.height - 540) / 2, GAP));
    draw_box(list, list->page, translucent(INK, 0.5), 0);
    draw_panel(list, box, WHITE, EDGE);
    box = inset(box, 20, 12);
    draw_text(list, spot_in(cut_top(&box, 36), 0, 0.5), "Keys and mouse",
              (type_style){20, INK, .bold = true});
    for (int i = 0; i < keys + MOUSE_ROWS; i++) {
        area row = grid_cell(box, 2, rows, i % rows * 2 + i / rows, 0);
        if (i < keys) {
            draw_row(list, row, actions[i].label, actions[i].help);
        } else {
            draw_row(list, row, mouse_help[i - keys][0], mouse_help[i - keys][1]);
        }
    }
}
