// The map of starts, coloured by where each one ends.
#include "viewer/screen/screen.h"

#include <stdlib.h>

// They differ in lightness as well as in hue.
static colour ending_colour(int end) {
    const colour colours[ENDINGS] = {BLUE, SKY, blend(WHITE, ORANGE, 0.5), MUTED};
    return colours[end];
}

static chart_axis axis_of(icp_axis along, double limit, const char *unit) {
    if (along == ICP_YAW) {
        return (chart_axis){-180, 180, .title = {"start turned by (°)"}};
    }
    return (chart_axis){
        -limit, limit,
        .title = phrase_of("shifted in %s (%.20s)", word_at(AXIS_WORDS, (int)along).text, unit)};
}

static void draw_key(draw_list *list, area box, const basin *map, double radius, const char *unit) {
    const phrase names[ENDINGS] = {phrase_of("≤ %s", with_unit(RIGHT_SHARE * radius, unit).text),
                                   phrase_of("≤ %s", with_unit(NEAR_SHARE * radius, unit).text),
                                   {"further off"},
                                   {"no pairs"}};
    double counts[ENDINGS] = {0};
    for (size_t cell = 0; cell < map->size * map->size; cell++) {
        counts[map->endings[cell]]++;
    }
    for (int end = 0; end < ENDINGS; end++) {
        area entry = grid_cell(box, 2, 2, end, 0);
        draw_mark(list, spot_in(cut_left(&entry, 20), 0.4, 0.5), SQUARE, 6, ending_colour(end));
        phrase text = phrase_of("%s: %.0f %%", names[end].text,
                                100 * counts[end] / (double)(map->size * map->size));
        draw_text_within(list, spot_in(entry, 0, 0.5), entry.width, text.text,
                         (type_style){13, INK, .anchor = LEFT});
    }
}

static bool lies_on_map(const basin *map, const double offsets[ICP_AXES]) {
    bool on_map = true;
    for (icp_axis along = ICP_X; along < ICP_YAW; along++) {
        double tolerance = 0.1 * (along < ICP_ROLL ? map->limits[1] : 1);
        on_map &= along == map->across || along == map->up || fabs(offsets[along]) < tolerance;
    }
    return on_map;
}

static void draw_map(viewer *state, draw_list *list, area box, const pane *side) {
    const basin *map = &side->map;
    const char *unit = unit_of(state, side->shown);
    chart plot = {box, axis_of(map->across, map->limits[0], unit),
                  axis_of(map->up, map->limits[1], unit)};
    colour *cells = allocate(map->size * map->size, sizeof *cells);
    for (size_t cell = 0; cell < map->size * map->size; cell++) {
        cells[cell] = ending_colour(map->endings[cell]);
    }
    draw_cells(list, box, cells, map->size, map->size);
    free(cells);
    draw_axes(list, &plot, false);

    double offsets[ICP_AXES];
    basin_offsets(map, start_of(side), offsets);
    spot start = chart_spot(&plot, offsets[map->across] / (map->across == ICP_YAW ? DEGREE : 1),
                            offsets[map->up]);
    if (contains(box, start)) { // hollow if the start also differs along an axis that the map lacks
        draw_mark(list, start, DISC, 7, WHITE);
        draw_mark(list, start, RING, 7, INK);
        draw_mark(list, start, DISC, 3, lies_on_map(map, offsets) ? INK : WHITE);
    }
    add_region(state, (region){BASIN_MAP, .box = box});
}

void draw_basin(viewer *state, draw_list *list, area box) {
    const pane *side = &state->panes[state->active];
    draw_panel(list, box, WHITE, EDGE);
    box = inset(box, 8, 6);
    area heading = cut_top(&box, 24);
    if (!state->is_figure) {
        draw_button(state, list, cut_right(&heading, button_width(list, "Axes")), "Axes", "B",
                    false);
    }
    phrase title = side->map.endings != NULL && side->map.across != ICP_YAW
                       ? phrase_of("Starts turned by %.0f°", side->map.yaw / DEGREE)
                       : phrase_of("Where each start ends");
    draw_text_within(list, spot_in(heading, 0, 0.5), heading.width - 4, title.text,
                     (type_style){14, INK, .bold = true});
    if (side->map.endings == NULL || side->shown == NULL) {
        draw_text(list, spot_in(box, 0.5, 0.5), "Trying the starts…",
                  (type_style){16, MUTED, .anchor = CENTRE});
        return;
    }
    draw_key(list, cut_bottom(&box, 36), &side->map, side->shown->extent.radius,
             unit_of(state, side->shown));
    cut_top(&box, GAP);
    cut_left(&box, CHART_LEFT - 4);
    cut_right(&box, 10);
    cut_bottom(&box, CHART_BELOW + 2);
    draw_map(state, list, box, side);
}
