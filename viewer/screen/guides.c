// What helps to read a scene: the grid and its scale, the frames, and the free directions.
#include "viewer/screen/screen.h"

static double grid_step(const stage *on) {
    return round_step(45 / on->view.scale);
}

// In 3D the grid is the plane z = 0, or one through the scene if that is far off.
void draw_grid(const stage *on) {
    double step = grid_step(on);
    area box = on->list->clip;
    bool flat = on->made->sample.dimension == 2;
    double reach = (flat ? hypot(box.width, box.height) : 0.45 * box.width) / on->view.scale;
    int lines = (int)fmin(ceil(reach / step), 100);
    icp_vector centre = on->view.centre;
    centre = (icp_vector){step * round(centre.x / step), step * round(centre.y / step),
                          fabs(centre.z) < reach / 2 ? 0 : step * round(centre.z / step)};
    for (int axis = 0; axis < 2; axis++) {
        icp_vector half = times(lines * step, axis_vector(1 - axis));
        for (int line = -lines; line <= lines; line++) {
            icp_vector middle = add(centre, times(line * step, axis_vector(axis)));
            bool through_origin = fabs(component(middle, axis)) < step / 2;
            draw_line(on->list, project(&on->view, subtract(middle, half)),
                      project(&on->view, add(middle, half)),
                      (pen){through_origin ? EDGE : GRID, 1, false});
        }
    }
}

static void draw_compass(const stage *on, spot centre) {
    for (int axis = 0; axis < on->made->sample.dimension; axis++) {
        spot along = {component(on->view.axes.x, axis), -component(on->view.axes.y, axis)};
        if (hypot(along.x, along.y) > 0.4) {
            draw_line(on->list, centre, shifted(centre, 20 * along.x, 20 * along.y),
                      (pen){MUTED, 1.5, false});
            draw_text(on->list, shifted(centre, 29 * along.x, 29 * along.y),
                      word_at("x y z", axis).text, (type_style){12, MUTED, .anchor = CENTRE});
        }
    }
}

void draw_scale(const stage *on, const char *unit) {
    double step = grid_step(on);
    bool flat = on->made->sample.dimension == 2;
    spot corner = spot_in(on->list->clip, 0, 1);
    spot from = shifted(corner, flat ? 60 : 80, -12);
    spot to = shifted(from, step * on->view.scale, 0);
    if (on->map != NULL) { // which fills the scene to its corners
        double height = flat ? 50 : 70;
        draw_box(on->list, (area){corner.x, corner.y - height, to.x + 8 - corner.x, height},
                 translucent(WHITE, 0.85), 6);
    }
    draw_polyline(on->list, (spot[]){shifted(from, 0, -5), from, to, shifted(to, 0, -5)}, 4,
                  (pen){INK, 1.5, false});
    draw_text(on->list, (spot){(from.x + to.x) / 2, from.y - 13}, with_unit(step, unit).text,
              (type_style){12.5, INK, .anchor = CENTRE});
    draw_compass(on, shifted(corner, flat ? 14 : 38, flat ? -12 : -34));
}

// The source's origin is its sensor. If that is far away, a point in the cloud stands in for it.
static icp_vector anchor_of(const recording *made) {
    return length(made->extent.centre) < 2 * made->extent.radius ? (icp_vector){0, 0, 0}
                                                                 : made->extent.centre;
}

static bool is_free(const stage *on, area box) {
    bool clear = contains(on->view.box, spot_in(box, 0.5, 0.5));
    for (int i = 0; i < on->taken->count; i++) {
        clear &= !overlap(on->taken->boxes[i], box);
    }
    return clear;
}

// On a patch of white, in the nearest line that is free.
void draw_label(const stage *on, spot at, const char *text, colour ink, double to_the_right) {
    static const double offsets[] = {0, -17, 17, -34, 34};
    type_style style = {13, ink, CENTRE, .bold = true};
    double half = text_width(on->list, text, style) / 2 + 3;
    area room = inset(on->view.box, half, 8);
    double x = fmin(fmax(at.x + to_the_right * half, room.x), room.x + room.width);
    for (int i = 0; i < 5 && contains(on->list->clip, at); i++) {
        area box = {x - half, at.y + offsets[i] - 8, 2 * half, 16};
        if (is_free(on, box)) {
            on->taken->boxes[on->taken->count++] = box;
            draw_box(on->list, box, translucent(WHITE, 0.85), 4);
            draw_text(on->list, spot_in(box, 0.5, 0.5), text, style);
            return;
        }
    }
}

// Hundreds of points in one place look like one.
void draw_piles(const stage *on) {
    for (int i = 0; i < on->made->piles.count && has_layer(on, SOURCE_LAYER); i++) {
        spot at = project(&on->view, transform(on->now.pose, on->made->piles.places[i]));
        draw_mark(on->list, at, DISC, 9, ORANGE);
        draw_label(on, shifted(at, 0, 24), "a pile of points", BROWN, 0);
    }
}

static void draw_frame(const stage *on, icp_pose pose, pen stroke, const char *label,
                       double label_offset) {
    icp_vector anchor = anchor_of(on->made);
    spot from = project(&on->view, transform(pose, anchor));
    icp_vector reach = times(56 / on->view.scale, unit((icp_vector){1, 1, 0}));
    spot to = project(&on->view, transform(pose, add(anchor, reach)));
    draw_arrow(on->list, from, to, stroke);
    draw_mark(on->list, from, RING, 5, stroke.colour);
    double side = to.x < from.x ? -1 : 1;
    draw_label(on, shifted(to, 8 * side, label_offset), label, stroke.colour, side);
}

// An arrow fixed to the source shows the turn of a ring or the slide along a wall, as no point can.
void draw_frames(const stage *on) {
    const recording *made = on->made;
    if (!has_layer(on, TRUTH_LAYER) || !made->truth.given) {
        return;
    }
    icp_vector tip = add(anchor_of(made), times(56 / on->view.scale, unit((icp_vector){1, 1, 0})));
    bool above = project(&on->view, transform(on->now.pose, tip)).y <
                 project(&on->view, transform(made->truth.pose, tip)).y - 2;
    draw_frame(on, made->truth.pose, (pen){MUTED, 2, true}, "truth", above ? 8 : -8);
    draw_frame(on, on->now.pose, (pen){BROWN, 2, false}, "estimate", above ? -8 : 8);
}

static const pen free_pen = {PURPLE, 3.5, false};

static void draw_free_path(const stage *on, const spot *path, int count, const char *label) {
    for (int i = 1; i < count; i++) {
        draw_line(on->list, path[i - 1], path[i], free_pen);
    }
    draw_arrow_head(on->list, path[1], path[0], free_pen);
    draw_arrow_head(on->list, path[count - 2], path[count - 1], free_pen);
    bool upright = fabs(path[count - 1].y - path[0].y) > fabs(path[count - 1].x - path[0].x);
    if (label != NULL) {
        draw_label(on, shifted(path[count / 2], upright ? 8 : 0, upright ? 0 : -16), label, PURPLE,
                   upright);
    }
}

// Beside the cloud, where it hides nothing.
static void draw_free_slide(const stage *on, icp_vector centre, icp_vector direction, bool named) {
    icp_vector half = times(0.13 * on->view.box.width / on->view.scale, direction);
    double aside = fmin(1.1 * on->made->extent.radius, 0.36 * on->view.box.height / on->view.scale);
    centre = add(centre, times(aside, unit(cross(on->view.axes.z, direction))));
    spot path[] = {project(&on->view, subtract(centre, half)), project(&on->view, centre),
                   project(&on->view, add(centre, half))};
    draw_free_path(on, path, 3, named ? "free to slide" : NULL);
}

// Under the twist (v, w), the axis passes through w x v / |w|^2.
static void draw_free_turn(const stage *on, icp_vector centre, icp_vector v, icp_vector w,
                           bool named) {
    enum { CORNERS = 25 };
    icp_vector axis = unit(w);
    icp_vector through = times(1 / dot(w, w), cross(w, v));
    through = add(through, times(dot(subtract(centre, through), axis), axis));
    icp_vector upward = cross(axis, on->view.axes.x);
    icp_vector arm = length(upward) > 0.3 ? unit(upward) : on->view.axes.y;
    arm = times(distance_between(centre, through) + 1.15 * on->made->extent.radius, arm);
    spot path[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        double angle = 80 * DEGREE * ((double)i / (CORNERS - 1) - 0.5);
        path[i] = project(&on->view,
                          add(through, apply(icp_rotation_from_vector(times(angle, axis)), arm)));
    }
    draw_free_path(on, path, CORNERS, named ? "free to turn" : NULL);
}

void draw_free_directions(const stage *on) {
    const cJSON *list = json_get(on->made->result, "free_directions");
    icp_vector centre = transform(last_frame(on->made)->pose, on->made->centroid);
    int drawn = 0;
    for (const cJSON *item = list ? list->child : NULL; item != NULL && drawn < ICP_AXES;
         item = item->next, drawn++) {
        double at[ICP_AXES] = {0};
        bool flat = json_read_numbers(item, at, ICP_AXES) == 3;
        icp_vector v = {at[0], at[1], flat ? 0 : at[2]};
        icp_vector w = {at[3], at[4], flat ? at[2] : at[5]};
        if (length(w) > 0) {
            draw_free_turn(on, centre, v, w, drawn == 0);
        } else {
            draw_free_slide(on, centre, unit(v), drawn == 0);
        }
    }
}
