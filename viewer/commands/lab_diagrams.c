#include "viewer/commands/lab_diagrams.h"

#include "core/algebra.h"
#include "run/words.h"

#include <math.h>
#include <stdlib.h>

enum { CURVE_POINTS = 121 };

// A part of the page with coordinates of its own, in which y points up.
typedef struct {
    draw_list *list;
    spot origin;
    double scale;
} sketch;

static const pen faint = {EDGE, 1.5, false};
static const pen accepted = {GREEN, 2.5, false};
static const pen rejected = {RED, 2, true};

// One of `columns` titled panels, with `centre` in its middle.
static sketch open_panel(draw_list *list, int column, int columns, const char *title, spot centre,
                         double scale) {
    area box = grid_cell(inset(list->page, 8, 8), columns, 1, column, 8);
    draw_panel(list, box, WHITE, EDGE);
    draw_text(list, spot_in(cut_top(&box, 36), 0.5, 0.6), title,
              (type_style){16, INK, CENTRE, true, false});
    return (sketch){list, shifted(spot_in(box, 0.5, 0.5), -scale * centre.x, scale * centre.y),
                    scale};
}

static spot on_page(sketch panel, spot at) {
    return shifted(panel.origin, panel.scale * at.x, -panel.scale * at.y);
}

static void line(sketch panel, spot from, spot to, pen stroke) {
    draw_line(panel.list, on_page(panel, from), on_page(panel, to), stroke);
}

static void arrow(sketch panel, spot from, spot to, pen stroke) {
    draw_arrow(panel.list, on_page(panel, from), on_page(panel, to), stroke);
}

static void label(sketch panel, spot at, const char *text, colour ink) {
    draw_text(panel.list, on_page(panel, at), text, (type_style){15, ink, CENTRE, false, false});
}

static void source_point(sketch panel, spot at) {
    draw_mark(panel.list, on_page(panel, at), DISC, 5.5, ORANGE);
}

static void target_point(sketch panel, spot at) {
    draw_mark(panel.list, on_page(panel, at), SQUARE, 7, BLUE);
}

static void circle(sketch panel, spot centre, double radius, pen stroke) {
    spot corners[CURVE_POINTS];
    for (int i = 0; i < CURVE_POINTS; i++) {
        double angle = 2 * PI * i / (CURVE_POINTS - 1);
        corners[i] = on_page(panel, shifted(centre, radius * cos(angle), radius * sin(angle)));
    }
    draw_polyline(panel.list, corners, CURVE_POINTS, stroke);
}

// ---- Labs 1 and 3 ----

void diagram_iteration(draw_list *list) {
    const char *const titles[] = {"1. Match", "2. Gate", "3. Solve and move"};
    const char *const notes[] = {"each disc takes the nearest square", "threshold 0.5",
                                 "the accepted pairs decide"};
    const spot target[] = {{0, 0}, {2, 0}, {0, 1}};
    const spot source[] = {{0.4, 0}, {2.4, 0}, {0.4, 1}, {2, 2}};
    const int partners[] = {0, 1, 2, 1};
    for (int phase = 0; phase < 3; phase++) {
        sketch panel = open_panel(list, phase, 3, titles[phase], (spot){1.4, 0.8}, 76);
        for (int i = 0; i < 4 && phase < 2; i++) {
            pen gated = i < 3 ? accepted : rejected;
            line(panel, source[i], target[partners[i]], phase ? gated : (pen){MUTED, 2, false});
            if (phase == 1) {
                circle(panel, source[i], 0.5, faint);
            }
        }
        for (int i = 0; i < 3; i++) {
            target_point(panel, target[i]);
        }
        for (int i = 0; i < 4; i++) {
            source_point(panel, shifted(source[i], phase == 2 ? -0.4 : 0, 0));
        }
        label(panel, (spot){2.5, 1.1}, phase == 1 ? "rejected" : "", RED);
        label(panel, (spot){1.4, -0.8}, notes[phase], MUTED);
    }
}

// ---- Lab 2 ----

// The corners are numbered, since equal numbers make a pair.
static void triangle(sketch panel, const spot corners[3], spot shift, bool is_target) {
    spot centroid = shifted(shift, (corners[0].x + corners[1].x + corners[2].x) / 3,
                            (corners[0].y + corners[1].y + corners[2].y) / 3);
    for (int i = 0; i < 3; i++) {
        line(panel, shifted(corners[i], shift.x, shift.y),
             shifted(corners[(i + 1) % 3], shift.x, shift.y),
             (pen){is_target ? SKY : ORANGE, 1.5, !is_target});
    }
    for (int i = 0; i < 3; i++) {
        spot at = shifted(corners[i], shift.x, shift.y);
        double outward = 19 / panel.scale / hypot(at.x - centroid.x, at.y - centroid.y);
        (is_target ? target_point : source_point)(panel, at);
        label(panel, shifted(at, outward * (at.x - centroid.x), outward * (at.y - centroid.y)),
              phrase_of("%d", i + 1).text, is_target ? BLUE : BROWN);
    }
    draw_mark(panel.list, on_page(panel, centroid), CROSS, 5, INK);
}

void diagram_centring(draw_list *list) {
    const spot source[] = {{1, 0}, {4, 0}, {1, 3}};
    const spot target[] = {{7, 2}, {7, 5}, {4, 2}};
    sketch panel = open_panel(list, 0, 3, "Three pairs", (spot){4, 2.5}, 36);
    triangle(panel, target, (spot){0, 0}, true);
    triangle(panel, source, (spot){0, 0}, false);
    label(panel, (spot){2.5, -0.6}, "source", BROWN);
    label(panel, (spot){5.6, 1.4}, "target", BLUE);
    panel = open_panel(list, 1, 3, "Centroids at the origin", (spot){0, 0.5}, 46);
    triangle(panel, target, (spot){-6, -3}, true);
    triangle(panel, source, (spot){-2, -1}, false);
    panel = open_panel(list, 2, 3, "Source turned by 90°", (spot){0, 0.5}, 46);
    triangle(panel, target, (spot){-6, -3}, true);
    triangle(panel, target, (spot){-6, -3}, false);
}

void diagram_mirror(draw_list *list) {
    const spot source[] = {{0, 0}, {4, 0}, {0, 2}};
    const spot mirrored[] = {{0, 0}, {-4, 0}, {0, 2}};
    const spot turned[] = {{0, 0}, {-4, 0}, {0, -2}};
    sketch panel = open_panel(list, 0, 2, "A rotation: determinant +1", (spot){0, -0.3}, 36);
    triangle(panel, source, (spot){1, 0}, false);
    triangle(panel, turned, (spot){-1, 1}, true);
    label(panel, (spot){0, -3}, "1, 2, 3 run anticlockwise in both", MUTED);
    panel = open_panel(list, 1, 2, "A mirror image: determinant −1", (spot){0, -0.3}, 36);
    line(panel, (spot){0, -1.5}, (spot){0, 3}, (pen){MUTED, 1.5, true});
    triangle(panel, source, (spot){1, 0}, false);
    triangle(panel, mirrored, (spot){-1, 0}, true);
    label(panel, (spot){0, -3}, "1, 2, 3 have changed their direction", MUTED);
}

// ---- Lab 4 ----

void diagram_weights(draw_list *list) {
    const char *const titles[] = {"Least squares", "Gate or trimming", "Geman-McClure kernel"};
    const char *const ticks[] = {"", "cut", "scale"};
    for (int kind = 0; kind < 3; kind++) {
        sketch panel = open_panel(list, kind, 3, titles[kind], (spot){1.4, 1.25}, 76);
        arrow(panel, (spot){0, 0}, (spot){3.1, 0}, (pen){MUTED, 1.5, false});
        arrow(panel, (spot){0, 0}, (spot){0, 2.6}, (pen){MUTED, 1.5, false});
        spot curve[CURVE_POINTS];
        for (int i = 0; i < CURVE_POINTS; i++) {
            double distance = 2.9 * i / (CURVE_POINTS - 1);
            const double weights[] = {1, distance < 1, pow(1 + distance * distance, -2)};
            curve[i] = on_page(panel, (spot){distance, 2 * weights[kind]});
        }
        draw_polyline(list, curve, CURVE_POINTS, accepted);
        label(panel, (spot){-0.2, 0}, "0", INK);
        label(panel, (spot){-0.2, 2}, "1", INK);
        label(panel, (spot){0.5, 2.5}, "weight", INK);
        label(panel, (spot){2.6, -0.25}, "distance", INK);
        label(panel, (spot){1, -0.25}, ticks[kind], INK);
        if (kind == 2) {
            line(panel, (spot){1, 0}, (spot){1, 0.5}, (pen){MUTED, 1.5, true});
            label(panel, (spot){1.3, 0.65}, "1/4", INK);
        }
    }
}

// ---- Lab 5 ----

void diagram_lever(draw_list *list) {
    const pen ink = {INK, 2, false};
    sketch panel = open_panel(list, 0, 2, "The residual", (spot){2.5, 0.55}, 76);
    line(panel, (spot){0, 0}, (spot){5, 0}, (pen){SKY, 3, false});
    line(panel, (spot){1.5, 1.5}, (spot){3.5, 0}, (pen){MUTED, 1.5, true});
    line(panel, (spot){1.5, 1.5}, (spot){1.5, 0}, accepted);
    arrow(panel, (spot){3.5, 0}, (spot){3.5, 1}, ink);
    source_point(panel, (spot){1.5, 1.5});
    target_point(panel, (spot){3.5, 0});
    label(panel, (spot){1.5, 1.8}, "point p", BROWN);
    label(panel, (spot){3.5, -0.3}, "partner q", BLUE);
    label(panel, (spot){4.05, 0.8}, "normal n", INK);
    label(panel, (spot){0.7, 0.75}, "e = n · (p − q)", GREEN);
    label(panel, (spot){0.4, -0.3}, "wall", BLUE);

    panel = open_panel(list, 1, 2, "A small turn about the origin", (spot){2.2, 1.2}, 76);
    arrow(panel, (spot){0, 0}, (spot){4.6, 0}, faint);
    arrow(panel, (spot){0, 0}, (spot){0, 2.8}, faint);
    line(panel, (spot){0, 0}, (spot){3.5, 1}, (pen){ORANGE, 2, false});
    line(panel, (spot){0, 0}, (spot){3.2, 2.05}, (pen){ORANGE, 1.5, true});
    arrow(panel, (spot){3.5, 1}, (spot){3.2, 2.05}, accepted);
    source_point(panel, (spot){3.5, 1});
    label(panel, (spot){0, -0.25}, "origin", INK);
    label(panel, (spot){1.75, 0.78}, "angle", INK);
    label(panel, (spot){2.3, 0.4}, "lever", BROWN);
    label(panel, (spot){3.8, 0.7}, "p = (px, py)", BROWN);
    label(panel, (spot){2.7, 2.35}, "p moves at right angles to its lever", GREEN);
}

// ---- Lab 6 ----

void diagram_patches(draw_list *list) {
    const char *const titles[] = {"A wall: planar", "A corner: not planar",
                                  "A far wall: not planar"};
    const char *const notes[] = {"5 neighbours, variation 0", "5 neighbours, variation 0.22",
                                 "3 neighbours are too few"};
    for (int kind = 0; kind < 3; kind++) {
        sketch panel = open_panel(list, kind, 3, titles[kind], (spot){0, -0.1}, 28);
        circle(panel, (spot){0, 0}, 2.5, (pen){MUTED, 1.5, true});
        for (int i = -4; i <= 4; i += kind == 2 ? 2 : 1) {
            spot at = kind == 1 && i < 0 ? (spot){0, -i} : (spot){i, 0};
            draw_mark(list, on_page(panel, at), SQUARE, 6, abs(i) < 3 ? BLUE : GHOST);
        }
        draw_mark(list, on_page(panel, (spot){0, 0}), RING, 12, INK);
        label(panel, (spot){0, -4}, notes[kind], INK);
    }
}

// ---- Lab 7 ----

static const char *const tree_names[] = {"A", "C", "B", "D", "E", "F", "G"};

static void draw_tree_planes(draw_list *list) {
    const spot points[] = {{2, 2}, {3, 4}, {1, 6}, {5, 7}, {6, 1}, {8, 5}, {7, 8}};
    const spot query = {4, 1};
    sketch panel = open_panel(list, 0, 2, "The planes", (spot){4.5, 3.7}, 26);
    line(panel, (spot){5, -1.4}, (spot){5, 8.7}, (pen){INK, 2.5, false});
    line(panel, (spot){-1, 4}, (spot){5, 4}, (pen){MUTED, 1.5, false});
    line(panel, (spot){5, 5}, (spot){10, 5}, (pen){MUTED, 1.5, false});
    circle(panel, query, sqrt(5), (pen){ORANGE, 2, true});
    for (int i = 0; i < 7; i++) {
        target_point(panel, points[i]);
        label(panel, shifted(points[i], i == 4 ? 0.7 : -0.55, 0.5), tree_names[i], BLUE);
    }
    source_point(panel, query);
    label(panel, shifted(query, -0.2, -0.65), "query", BROWN);
    label(panel, (spot){4, 8.5}, "x = 5", INK);
    label(panel, (spot){-1.9, 4}, "y = 4", INK);
    label(panel, (spot){10.9, 5}, "y = 5", INK);
}

void diagram_tree(draw_list *list) {
    const int parents[] = {1, 3, 1, 3, 5, 3, 5};
    const double heights[] = {0, 1.5, 0, 3, 0, 1.5, 0};
    draw_tree_planes(list);
    sketch panel = open_panel(list, 1, 2, "The tree, above its places", (spot){2.6, 1.1}, 50);
    for (int i = 0; i < 7; i++) {
        line(panel, (spot){i, heights[i]}, (spot){parents[i], heights[parents[i]]},
             i % 4 == 2 ? rejected : accepted);
    }
    for (int i = 0; i < 7; i++) {
        bool skipped = i % 4 == 2;
        draw_mark(list, on_page(panel, (spot){i, heights[i]}), DISC, 15, skipped ? GHOST : BLUE);
        label(panel, (spot){i, heights[i]}, tree_names[i], skipped ? INK : WHITE);
        label(panel, (spot){i, -0.55}, skipped ? "skipped" : "", RED);
        label(panel, (spot){i, -1.2}, phrase_of("%d", i).text, INK);
    }
    label(panel, (spot){-0.8, 3}, "splits on x", MUTED);
    label(panel, (spot){-0.8, 1.5}, "splits on y", MUTED);
    label(panel, (spot){-1, -1.2}, "place", MUTED);
}

// ---- Lab 8 ----

static void caption(sketch panel, spot at, const char *text, colour ink) {
    draw_text(panel.list, on_page(panel, at), text, (type_style){18, ink, CENTRE, false, false});
}

// A wedge that points where the robot faces.
static void robot(sketch panel, spot at, double degrees, colour fill) {
    const double angles[] = {0, 140, 180, 220};
    const double radii[] = {20, 17, 5, 17};
    spot corners[4];
    for (int i = 0; i < 4; i++) {
        double angle = (degrees + angles[i]) * DEGREE;
        corners[i] = shifted(on_page(panel, at), radii[i] * cos(angle), -radii[i] * sin(angle));
    }
    draw_polygon(panel.list, corners, 4, fill);
}

static sketch two_poses(draw_list *list, int column, const char *title) {
    sketch panel = open_panel(list, column, 2, title, (spot){column ? 1 : 1.9, 1.45}, 66);
    for (int i = 0; i < 4; i++) {
        line(panel, (spot){i, 0}, (spot){i, 3}, faint);
        line(panel, (spot){0, i}, (spot){3, i}, faint);
    }
    return panel;
}

void diagram_chain(draw_list *list) {
    const pen motion = {ORANGE, 4, false};
    sketch panel = two_poses(list, 0, "A motion, as the robot sees it");
    line(panel, (spot){3, 0}, (spot){3, 2}, motion);
    arrow(panel, (spot){3, 2}, (spot){2.25, 2}, motion);
    caption(panel, (spot){3.75, 1.1}, "2 ahead", BROWN);
    caption(panel, (spot){2.6, 2.3}, "1 left", BROWN);
    robot(panel, (spot){3, 0}, 90, BLUE);
    robot(panel, (spot){2, 2}, 180, BLUE);
    caption(panel, (spot){3.95, 0}, "A at (3, 0)", BLUE);
    caption(panel, (spot){0.9, 2.25}, "B at (2, 2)", BLUE);

    panel = two_poses(list, 1, "The same motion D once more");
    line(panel, (spot){2, 2}, (spot){0, 2}, motion);
    arrow(panel, (spot){0, 2}, (spot){0, 1.25}, motion);
    caption(panel, (spot){1, 2.25}, "2 ahead", BROWN);
    caption(panel, (spot){0.5, 1.6}, "1 left", BROWN);
    robot(panel, (spot){3, 0}, 90, BLUE);
    robot(panel, (spot){2, 2}, 180, BLUE);
    robot(panel, (spot){0, 1}, 270, GREEN);
    robot(panel, (spot){0, 3}, 270, RED);
    caption(panel, (spot){3.4, 0}, "A", BLUE);
    caption(panel, (spot){2.4, 2.25}, "B", BLUE);
    caption(panel, (spot){-1, 1}, "B D: right", GREEN);
    caption(panel, (spot){-1, 3}, "D B: wrong", RED);
}

void diagram_errors(draw_list *list) {
    const char *const titles[] = {"APE compares places: 0, 0, 1.41, 2.83",
                                  "RPE compares motions: 0, 0, 0"};
    const spot estimate[] = {{0, 0}, {1, 0}, {1, 1}, {1, 2}};
    for (int relative = 0; relative < 2; relative++) {
        sketch panel = open_panel(list, relative, 2, titles[relative], (spot){1.55, 0.85}, 96);
        line(panel, (spot){0, 0}, (spot){3, 0}, (pen){BLUE, 3, false});
        line(panel, estimate[1], estimate[3], (pen){ORANGE, 3, false});
        for (int i = 2; i < 4 && !relative; i++) {
            line(panel, estimate[i], (spot){i, 0}, (pen){RED, 3, true});
            caption(panel, (spot){i / 2.0 + 0.75, i / 2.0 - 0.4}, i == 2 ? "1.41" : "2.83", RED);
        }
        for (int i = 1; i < 4 && relative; i++) {
            caption(panel, (spot){i - 0.5, -0.33}, "1 ahead", BLUE);
            caption(panel, i == 1 ? (spot){0.45, 0.25} : (spot){1.5, i - 1.45}, "1 ahead", BROWN);
        }
        for (int i = 0; i < 4; i++) {
            robot(panel, (spot){i, 0}, 0, BLUE);
        }
        for (int i = 1; i < 4; i++) {
            robot(panel, estimate[i], 90, ORANGE);
        }
        caption(panel, (spot){0.35, 2}, "estimate", BROWN);
        caption(panel, (spot){3.3, 0.3}, "truth", BLUE);
        caption(panel, (spot){1, -0.33}, relative ? "" : "one wrong turn", BROWN);
    }
}

// The walls as one scan sees them, and perhaps a door at x = `door`.
static void wall_points(sketch panel, void (*point)(sketch, spot), double door) {
    for (int i = -7; i <= 7; i++) {
        point(panel, (spot){0.3 * i, -1});
        point(panel, (spot){0.3 * i, 1});
    }
    for (int i = 1; i <= 4 && door > 0; i++) {
        point(panel, (spot){door, 1 - 0.22 * i});
    }
}

void diagram_bare_walls(draw_list *list) {
    const char *const titles[] = {"With a door", "Between bare walls"};
    const char *const notes[] = {"the door has come 0.6 m closer", "the two scans are the same"};
    for (int bare = 0; bare < 2; bare++) {
        sketch panel = open_panel(list, bare, 2, titles[bare], (spot){0, 0}, 88);
        wall_points(panel, target_point, bare ? 0 : 1.8);
        wall_points(panel, source_point, bare ? 0 : 1.2);
        robot(panel, (spot){0, 0}, 0, INK);
        if (!bare) {
            arrow(panel, (spot){1.8, -0.15}, (spot){1.2, -0.15}, (pen){GREEN, 4, false});
        }
        caption(panel, (spot){-1, 1.35}, "squares: before", BLUE);
        caption(panel, (spot){1, 1.35}, "discs: 0.6 m later", BROWN);
        caption(panel, (spot){0, -1.38}, notes[bare], bare ? RED : GREEN);
    }
}
