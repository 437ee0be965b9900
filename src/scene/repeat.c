#include "scene/repeat.h"

#include "core/algebra.h"

double repetition_limit(const repetition *rule) {
    return rule->count > 0 ? (double)rule->count : ceil(length(rule->along) / rule->least_step) + 1;
}

static icp_vector random_share(random_stream *stream, icp_vector whole) {
    double x = random_between(stream, 0, whole.x);
    double y = random_between(stream, 0, whole.y);
    return (icp_vector){x, y, random_between(stream, 0, whole.z)};
}

// The first copy lies anywhere within one step, so that the stretch has no special start.
static bool advance(repetition *rule) {
    double step = random_between(&rule->stream, rule->least_step, rule->most_step);
    rule->covered += rule->made++ == 0 ? random_between(&rule->stream, 0, step) : step;
    return rule->count > 0 ? rule->made <= rule->count : rule->covered <= length(rule->along);
}

static void mirror(surface *shape) {
    double from_angle = shape->from_angle;
    shape->origin.y *= -1;
    shape->first.y *= -1;
    shape->second.y *= -1;
    shape->from_angle = -shape->to_angle;
    shape->to_angle = -from_angle;
}

// Every copy draws equally many numbers, so that shapes of one pattern stay together.
static surface vary(repetition *rule, surface shape) {
    icp_vector shift = random_share(&rule->stream, rule->shift);
    icp_vector growth = random_share(&rule->stream, rule->grow);
    shape.origin = add(shape.origin, add(times(rule->covered, unit(rule->along)), shift));
    shape.radius += random_between(&rule->stream, 0, rule->grow_radius);
    if (shape.kind == SURFACE_FLAT) {
        shape.first = add(shape.first, growth);
    } else {
        shape.second.z += growth.z;
    }
    if (random_index(&rule->stream, 2) == 1 && rule->either_side) {
        mirror(&shape);
    }
    return shape;
}

bool next_copy(repetition *rule, const route *path, surface original, surface *copy) {
    while (advance(rule)) {
        *copy = vary(rule, original);
        icp_vector middle = add(copy->origin, times(0.5, add(copy->first, copy->second)));
        if (rule->clearance == 0 || route_clearance(path, middle) >= rule->clearance) {
            return true;
        }
    }
    return false;
}
