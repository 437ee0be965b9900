// The points, and the lines that pair them.
#include "core/statistics.h"
#include "viewer/screen/screen.h"

enum { MOST_PAIRS_2D = 400, MOST_PAIRS_3D = 150, MOST_GATES = 12, DEPTH_SLICES = 6 };

stage stage_of(draw_list *list, const recording *made, moment now, projection view,
               unsigned layers) {
    double apart = made->spacing * view.scale;
    double radius = made->sample.dimension == 2 ? fmax(0.42 * apart, 2.6) : fmax(0.2 * apart, 1.7);
    return (stage){list, made, now, view, layers, fmin(radius, 4.5), NULL, NULL};
}

static spot source_spot(const stage *on, size_t i, icp_pose pose) {
    return project(&on->view, transform(pose, on->made->sample.points[i]));
}

static spot target_spot(const stage *on, size_t i) {
    return project(&on->view, on->made->clouds[TARGET].points[on->now.frame->pairs[i].target]);
}

// More lines than these would hide the points.
static size_t pairs_drawn(const stage *on) {
    return smaller(on->made->sample.count,
                   on->made->sample.dimension == 2 || on->map ? MOST_PAIRS_2D : MOST_PAIRS_3D);
}

static size_t drawn_pair(const stage *on, size_t i) {
    return sample_index(i, pairs_drawn(on), on->made->sample.count);
}

// While matching, no pair has been judged yet. While moving, the rejected ones are gone.
static char shown_class(const stage *on, size_t i) {
    const shown_pair *pair = &on->now.frame->pairs[i];
    if (on->now.phase == MATCHING) {
        return 'm';
    }
    if (is_rejected(pair)) {
        return on->now.phase == MOVING ? ' ' : 'f';
    }
    return pair->class == 'n' && has_layer(on, CLASSES_LAYER) ? 'n' : 'a';
}

static void draw_pairs(const stage *on, char class, pen stroke) {
    for (size_t drawn = 0; drawn < pairs_drawn(on); drawn++) {
        size_t i = drawn_pair(on, drawn);
        spot from = source_spot(on, i, on->now.pose);
        spot to = target_spot(on, i);
        if (shown_class(on, i) == class && isfinite(on->now.frame->pairs[i].distance) &&
            hypot(to.x - from.x, to.y - from.y) > on->radius) {
            pen faded = stroke; // a pair that the kernel weighs down looks fainter
            faded.colour = class == 'a' || class == 'n'
                               ? translucent(stroke.colour,
                                             0.3 + 0.5 * fmin(on->now.frame->pairs[i].weight, 1))
                               : stroke.colour;
            draw_line(on->list, from, to, faded);
        }
    }
}

static void mark_class(const stage *on, char class, marker shape, colour fill) {
    for (size_t drawn = 0; drawn < pairs_drawn(on); drawn++) {
        size_t i = drawn_pair(on, drawn);
        if (shown_class(on, i) == class) {
            draw_mark(on->list, source_spot(on, i, on->now.pose), shape, fmax(on->radius, 3), fill);
        }
    }
}

static void draw_gates(const stage *on) {
    size_t count = smaller(on->made->sample.count, MOST_GATES);
    double radius = on->now.frame->threshold * on->view.scale;
    for (size_t i = 0; i < count; i++) {
        spot centre =
            source_spot(on, (2 * i + 1) * on->made->sample.count / (2 * count), on->now.pose);
        draw_mark(on->list, centre, RING, radius, translucent(SKY, 0.8));
    }
}

// A normal has no sign, so it is drawn through its point.
static void draw_normals(const stage *on) {
    const icp_cloud *target = &on->made->clouds[TARGET];
    size_t count = smaller(target->count, MOST_PAIRS_2D);
    for (size_t drawn = 0; drawn < count; drawn++) {
        size_t i = sample_index(drawn, count, target->count);
        const float *normal = on->made->patches[i].normal;
        icp_vector half = times(14 / on->view.scale, (icp_vector){normal[0], normal[1], normal[2]});
        draw_line(on->list, project(&on->view, subtract(target->points[i], half)),
                  project(&on->view, add(target->points[i], half)), (pen){BLUE, 1, false});
    }
}

// `slice` picks the points at one depth, or all of them if it is negative.
static void draw_marks(const stage *on, const placed_cloud *placed, marker shape, double radius,
                       int slice) {
    colour fill = blend(placed->colour, WHITE, slice < 0 ? 0 : 0.45 * slice / DEPTH_SLICES);
    for (size_t i = 0; i < placed->cloud->count; i++) {
        icp_vector point = transform(placed->pose, placed->cloud->points[i]);
        double depth = fmin(fmax(DEPTH_SLICES * (1.6 * remoteness(&on->view, point) - 0.3), 0),
                            DEPTH_SLICES - 1);
        if (slice < 0 || (int)depth == slice) {
            draw_mark(on->list, project(&on->view, point), shape, radius, fill);
        }
    }
}

// From far to near, and paler and smaller with distance.
static void draw_solid_marks(const stage *on, const placed_cloud *clouds, int count) {
    bool deep = on->made->sample.dimension == 3;
    for (int slice = deep ? DEPTH_SLICES - 1 : -1; slice >= (deep ? 0 : -1); slice--) {
        double radius = on->radius * (deep ? 1.15 - 0.06 * slice : 1);
        for (int i = 0; i < count; i++) {
            bool is_target = clouds[i].cloud == &on->made->clouds[TARGET];
            draw_marks(on, &clouds[i], is_target ? SQUARE : DISC,
                       radius * (is_target ? 1.05 : 0.95), slice);
        }
    }
}

static int list_ghosts(const stage *on, placed_cloud *ghosts) {
    const recording *made = on->made;
    int count = 0;
    if (has_layer(on, TRUTH_LAYER) && made->truth.given) {
        ghosts[count++] = (placed_cloud){&made->sample, made->truth.pose, GHOST};
    }
    if (has_layer(on, START_LAYER) && on->now.index > 0) {
        ghosts[count++] =
            (placed_cloud){&made->sample, made->frames[0].pose, blend(WHITE, SKY, 0.35)};
    }
    if (on->now.phase == MOVING) {
        ghosts[count++] =
            (placed_cloud){&made->sample, on->now.frame[1].pose, blend(WHITE, ORANGE, 0.3)};
    }
    return count;
}

static void draw_lines(const stage *on) {
    if (has_layer(on, GATE_LAYER)) {
        draw_gates(on);
    }
    if (has_layer(on, NORMALS_LAYER) && on->made->patches != NULL) {
        draw_normals(on);
    }
    if (has_layer(on, PAIRS_LAYER)) {
        draw_pairs(on, 'm', (pen){translucent(MUTED, 0.6), 1.1, false});
        draw_pairs(on, 'f', (pen){translucent(RED, 0.55), 1, true});
        draw_pairs(on, 'a', (pen){GREEN, 1.2, false});
        draw_pairs(on, 'n', (pen){INK, 1.2, false});
    }
}

// The floor is pale and behind the rest, or it would drown the walls.
static void draw_map(const stage *on) {
    const placed_cloud levels[] = {{&on->map[FLOOR], icp_pose_identity(), blend(WHITE, SKY, 0.22)},
                                   {&on->map[WALLS], icp_pose_identity(), MAP_WALLS},
                                   {&on->map[CEILING], icp_pose_identity(), SKY}};
    splat_clouds(on, levels, has_layer(on, CEILING_LAYER) ? 3 : 2, 1);
}

// Pairs that fit are too short for a line, so the points show their class. From afar they would
// only blot the scan.
static void draw_scan_on_map(const stage *on) {
    placed_cloud ghosts[3];
    int count = list_ghosts(on, ghosts);
    if (has_layer(on, TARGET_LAYER)) {
        draw_map(on);
    }
    for (int i = 0; i < count; i++) {
        draw_marks(on, &ghosts[i], DISC, on->radius + 2, -1);
    }
    if (has_layer(on, SOURCE_LAYER)) {
        draw_marks(on, &(placed_cloud){&on->made->clouds[SOURCE], on->now.pose, ORANGE}, DISC,
                   fmin(on->radius, 2.2), -1);
    }
    draw_lines(on);
    if (has_layer(on, PAIRS_LAYER) && on->made->extent.radius * on->view.scale > 25) {
        mark_class(on, 'a', DISC, GREEN);
        mark_class(on, 'n', TRIANGLE, INK);
        mark_class(on, 'f', CROSS, RED);
    }
}

void draw_clouds(const stage *on, size_t most_marks) {
    if (on->map != NULL) {
        draw_scan_on_map(on);
        return;
    }
    placed_cloud clouds[5];
    int ghosts = list_ghosts(on, clouds);
    int count = ghosts;
    if (has_layer(on, TARGET_LAYER)) {
        clouds[count++] = (placed_cloud){&on->made->clouds[TARGET], icp_pose_identity(), BLUE};
    }
    if (has_layer(on, SOURCE_LAYER)) {
        clouds[count++] = (placed_cloud){&on->made->clouds[SOURCE], on->now.pose, ORANGE};
    }
    if (on->made->clouds[SOURCE].count + on->made->clouds[TARGET].count > most_marks) {
        splat_clouds(on, clouds, count, ghosts);
        draw_lines(on);
    } else {
        for (int i = 0; i < ghosts; i++) {
            draw_marks(on, &clouds[i], DISC, on->radius + (on->made->sample.dimension == 2 ? 4 : 1),
                       -1);
        }
        draw_lines(on);
        draw_solid_marks(on, clouds + ghosts, count - ghosts);
    }
    if (has_layer(on, PAIRS_LAYER)) {
        mark_class(on, 'f', CROSS, RED);
    }
    if (has_layer(on, CLASSES_LAYER)) {
        mark_class(on, 'n', TRIANGLE, INK);
    }
}
