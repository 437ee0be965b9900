// Draws the viewer's state into a draw list, and notes the regions that answer to the mouse.
#ifndef VIEWER_SCREEN_SCREEN_H
#define VIEWER_SCREEN_SCREEN_H

#include "viewer/draw/chart.h"
#include "viewer/model/viewer.h"

// The layout holds down to this size in points. Large type is a smaller page, enlarged.
enum { LEAST_WIDTH = 820, LEAST_HEIGHT = 512, GAP = 8 };

#define TRUE_PATH 0xFF98A1ADU
#define MAP_WALLS 0xFF4A9BCBU

// screen.c
void draw_screen(viewer *state, draw_list *list);

// widgets.c
void add_region(viewer *state, region added);
bool is_hovered(const viewer *state, area box);
void draw_button(viewer *state, draw_list *list, area box, const char *label, const char *key,
                 bool on);
double button_width(const draw_list *list, const char *label);
void draw_tooltip(draw_list *list, spot beside, const char *text);
area draw_badge(draw_list *list, spot left, const char *word, colour fill); // none if the fill is 0
colour verdict_colour(const char *verdict);
area draw_verdict_badge(draw_list *list, spot left, const recording *made); // at 13 points
const char *unit_of(const viewer *state, const recording *made);
phrase with_unit(double value, const char *unit);
const cJSON *result_of(const pane *side); // of the pair or the sequence; NULL before it has come
phrase title_of(const pane *side);
phrase settings_of(const viewer *state, int index);

// Where labels must not go, since a handle or another label is there.
typedef struct {
    area boxes[16];
    int count;
} taken_places;

// One recording at one moment, seen through one camera.
typedef struct {
    draw_list *list;
    const recording *made;
    moment now;
    projection view;
    unsigned layers;
    double radius; // of a point's mark
    taken_places *taken;
    const icp_cloud *map; // of a sequence, by level, in place of the target; or NULL
} stage;

stage stage_of(draw_list *list, const recording *made, moment now, projection view,
               unsigned layers);

static inline bool has_layer(const stage *on, layer which) {
    return on->layers >> which & 1U;
}

// A cloud as it is to be shown.
typedef struct {
    const icp_cloud *cloud;
    icp_pose pose;
    colour colour;
} placed_cloud;

// clouds.c, and splat.c for clouds with too many points to draw one by one
void draw_clouds(const stage *on, size_t most_marks);
void splat_clouds(const stage *on, const placed_cloud *clouds, int count, int ghosts);

// guides.c
void draw_grid(const stage *on);
void draw_scale(const stage *on, const char *unit);
void draw_label(const stage *on, spot at, const char *text, colour ink, double to_the_right);
void draw_piles(const stage *on);
void draw_frames(const stage *on);
void draw_free_directions(const stage *on);

// legend.c: takes its room from the top of `rest`.
void draw_legend(viewer *state, draw_list *list, area *rest);

// scene.c
void draw_scene(viewer *state, draw_list *list, area box, int index);
void draw_inspected_pair(const viewer *state, draw_list *list);

// paths.c
colour tracking_colour(icp_tracking tracking);
void draw_paths(const stage *on, const sequence *series, size_t scan);
void draw_failed_stretches(draw_list *list, const sequence *series, area box, double opacity);

// cards.c: a measure's name and value, with its curve beside or below them.
typedef struct {
    area words, beside;
} card;

card draw_blank_card(draw_list *list, area box, const char *name, colour edge);
void draw_card_value(draw_list *list, area *words, double size, const char *text, colour ink);
area card_chart(card parts);
void draw_cursor(viewer *state, draw_list *list, const chart *plot, double at);
void draw_judgement(draw_list *list, area box, const char *word, colour fill, const char *subject,
                    const char *explanation);

// scan_readout.c
bool sequence_has_truth(const sequence *series);
void draw_scan_cards(viewer *state, draw_list *list, area box);
void draw_tracking(const viewer *state, draw_list *list, area box);
phrase tracking_warning(const viewer *state); // empty if the scan was tracked

// readout.c
void draw_readout(viewer *state, draw_list *list, area box);
phrase warning_of(const viewer *state, const recording *made); // empty if the pose is right
colour warning_colour(const viewer *state, const recording *made);

// bars.c
void draw_title_bar(viewer *state, draw_list *list, area box);
void draw_settings_bar(viewer *state, draw_list *list, area box);
void draw_timeline(viewer *state, draw_list *list, area box);

// basin_map.c, gallery.c, help.c
void draw_basin(viewer *state, draw_list *list, area box);
void draw_gallery(viewer *state, draw_list *list, area box);
void draw_help(const viewer *state, draw_list *list);

#endif
