// The list of keys, over everything else.
#include "viewer/screen/screen.h"

static const action mouse_help[] = {
    {.label = "Drag", .help = "Pan in 2D, orbit in 3D", .where = RUNS},
    {.label = "Right drag", .help = "Pan", .where = RUNS},
    {.label = "Wheel", .help = "Zoom", .where = RUNS},
    {.label = "Blue handles", .help = "Move and turn the start", .where = PAIR},
    {.label = "Hover", .help = "A point's pair, distance and weight", .where = RUNS},
    {.label = "Drop files", .help = "Source and target, a case or a result", .where = PAIR},
    {.label = "Drop files", .help = "A folder of scans, a log or a case", .where = SEQUENCE},
    {0},
};

static void draw_row(draw_list *list, area box, const char *keys, const char *help) {
    area left = cut_left(&box, 0.3 * box.width);
    draw_text_within(list, spot_in(left, 0, 0.5), left.width - 6, keys,
                     (type_style){14, BLUE, .bold = true});
    draw_text_within(list, spot_in(box, 0, 0.5), box.width - 10, help,
                     (type_style){14, INK, .anchor = LEFT});
}

static int list_entries(const viewer *state, const action *table, const action **listed) {
    int count = 0;
    for (; table->label != NULL; table++) {
        if (is_listed(state, table)) {
            listed[count++] = table;
        }
    }
    return count;
}

void draw_help(const viewer *state, draw_list *list) {
    enum { MOST_ENTRIES = 64 };
    const action *listed[MOST_ENTRIES];
    int count = list_entries(state, actions, listed);
    count += list_entries(state, mouse_help, listed + count);
    int rows = (count + 1) / 2;
    area box = inset(list->page, fmax((list->page.width - 940) / 2, GAP),
                     fmax((list->page.height - 540) / 2, GAP));
    draw_box(list, list->page, translucent(INK, 0.5), 0);
    draw_panel(list, box, WHITE, EDGE);
    box = inset(box, 20, 12);
    draw_text(list, spot_in(cut_top(&box, 36), 0, 0.5), "Keys and mouse",
              (type_style){20, INK, .bold = true});
    for (int i = 0; i < count; i++) {
        draw_row(list, grid_cell(box, 2, rows, i % rows * 2 + i / rows, 0), listed[i]->label,
                 listed[i]->help);
    }
}
