#include "viewer/draw/paths.h"

#include "core/algebra.h"

#define NARROW 4.0 // times as long as wide

static double extent(track path, int axis) {
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < path.count; i++) {
        low = fmin(low, component(path.places[i], axis));
        high = fmax(high, component(path.places[i], axis));
    }
    return high - low;
}

// The height is z for a LiDAR and y for a camera. A straight path is flat along two axes, so the
// first of z, y and x that is about flat counts, not the flattest.
static int height_axis(track path) {
    double extents[3] = {extent(path, 0), extent(path, 1), extent(path, 2)};
    double flat = fmax(2 * fmin(extents[0], fmin(extents[1], extents[2])),
                       0.1 * fmax(extents[0], fmax(extents[1], extents[2])));
    int axis = 2;
    while (axis > 0 && extents[axis] > flat) {
        axis--;
    }
    return axis;
}

static spot on_plan(const ground_plan *plan, icp_vector place) {
    return (spot){component(place, plan->across) - plan->origin.x,
                  (plan->turned ? -1 : 1) * component(place, plan->up) - plan->origin.y};
}

static void find_bounds(ground_plan *plan, track estimate, track truth) {
    plan->low = (spot){INFINITY, INFINITY};
    plan->high = (spot){-INFINITY, -INFINITY};
    for (size_t i = 0; i < estimate.count + truth.count; i++) {
        spot at =
            on_plan(plan, i < truth.count ? truth.places[i] : estimate.places[i - truth.count]);
        plan->low = (spot){fmin(plan->low.x, at.x), fmin(plan->low.y, at.y)};
        plan->high = (spot){fmax(plan->high.x, at.x), fmax(plan->high.y, at.y)};
    }
}

// As with the coordinates of a map grid.
static double far_origin(double low, double high) {
    return fabs(low) > 1e4 && fabs(low) > 10 * (high - low) ? round(low) : 0;
}

ground_plan plan_for(track estimate, track truth) {
    int height = height_axis(truth.count > 0 ? truth : estimate);
    ground_plan plan = {.across = height == 0, .up = height == 2 ? 1 : 2};
    find_bounds(&plan, estimate, truth);
    if (plan.high.y - plan.low.y > NARROW * (plan.high.x - plan.low.x)) {
        plan = (ground_plan){.across = plan.up, .up = plan.across, .turned = true};
        find_bounds(&plan, estimate, truth);
    }
    plan.origin = (spot){far_origin(plan.low.x, plan.high.x), far_origin(plan.low.y, plan.high.y)};
    find_bounds(&plan, estimate, truth);
    return plan;
}

bool is_narrow(const ground_plan *plan) {
    return plan->high.x - plan->low.x > NARROW * (plan->high.y - plan->low.y);
}

static chart_axis plan_axis(const char *sign, int axis, double origin, double middle, double span,
                            const char *unit) {
    chart_axis scale = {middle - span / 2, middle + span / 2,
                        .title = phrase_of("%s%c", sign, "xyz"[axis])};
    if (origin != 0) {
        append(&scale.title, " %s %.15g", origin > 0 ? "−" : "+", fabs(origin));
    }
    append(&scale.title, " (%.20s)", unit);
    return scale;
}

chart plan_chart(const ground_plan *plan, area box, const char *unit) {
    area inner = inset(box, 14, 10); // leaves room for marks at the ends
    double per_point = fmax(fmax((plan->high.x - plan->low.x) / inner.width,
                                 (plan->high.y - plan->low.y) / inner.height),
                            1e-5);
    return (chart){box,
                   plan_axis("", plan->across, plan->origin.x, (plan->low.x + plan->high.x) / 2,
                             per_point * box.width, unit),
                   plan_axis(plan->turned ? "−" : "", plan->up, plan->origin.y,
                             (plan->low.y + plan->high.y) / 2, per_point * box.height, unit)};
}

spot plan_spot(const ground_plan *plan, const chart *plot, icp_vector place) {
    spot at = on_plan(plan, place);
    return chart_spot(plot, at.x, at.y);
}

// Steps too short to see are merged. Cairo is slow with long lines that cross themselves, so the
// line is drawn in pieces.
void draw_track(draw_list *list, const ground_plan *plan, const chart *plot, track path,
                pen stroke) {
    enum { PIECE = 500 };
    spot corners[PIECE];
    size_t used = 0;
    for (size_t i = 0; i < path.count; i++) {
        spot at = plan_spot(plan, plot, path.places[i]);
        bool last = i + 1 == path.count;
        if (used == 0 || last ||
            hypot(at.x - corners[used - 1].x, at.y - corners[used - 1].y) > 1) {
            corners[used++] = at;
        }
        if (used == PIECE || last) {
            draw_polyline(list, corners, used, stroke);
            corners[0] = at;
            used = 1;
        }
    }
}
