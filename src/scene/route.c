#include "scene/route.h"

#include "core/algebra.h"
#include "scene/scene.h"

static double level_length(icp_vector a) {
    return hypot(a.x, a.y);
}

static void draw_sway(route *path, uint64_t seed) {
    static const double SLOWEST_HERTZ[SWAYS] = {0.3, 0.3, 0.1, 0.6};
    random_stream stream = stream_of(seed, RANDOM_SWAY, 0);
    for (int i = 0; i < SWAYS; i++) {
        path->sway[i].frequency = 2 * PI * SLOWEST_HERTZ[i] * random_between(&stream, 1, 2);
        path->sway[i].phase = random_between(&stream, 0, 2 * PI);
    }
}

void route_prepare(route *path, uint64_t seed) {
    waypoint *at = path->waypoints;
    waypoint before = {0};
    double leg_before = 0;
    for (size_t i = 0; i < path->count; i++) {
        icp_vector leg = subtract(at[smaller(i + 1, path->count - 1)].place, at[i].place);
        double turn = level_length(leg) > 0 ? atan2(leg.y, leg.x) - before.heading : 0;
        at[i].direction = length(leg) > 0 ? unit(leg) : before.direction;
        at[i].distance = before.distance + leg_before;
        at[i].heading = before.heading + remainder(turn, 2 * PI);
        at[i].rounding = fmin(path->turn_length, fmin(leg_before, length(leg))) / 2;
        before = at[i];
        leg_before = length(leg);
    }
    draw_sway(path, seed);
}

static double route_length(const route *path) {
    return path->waypoints[path->count - 1].distance;
}

double route_duration(const route *path) {
    return route_length(path) / path->speed + path->speed_up_time / 2;
}

// Rises smoothly from 0 to 1 as `share` does.
static double ease(double share) {
    double clamped = fmin(fmax(share, 0), 1);
    return clamped * clamped * (3 - 2 * clamped);
}

// The integral of speed * ease(time / speed_up_time).
static double distance_at(const route *path, double time) {
    if (path->speed_up_time == 0 || time >= path->speed_up_time) {
        return path->speed * (time - path->speed_up_time / 2);
    }
    double share = fmax(time, 0) / path->speed_up_time;
    return path->speed * path->speed_up_time * share * share * share * (1 - share / 2);
}

// The last waypoint whose turn has begun.
static const waypoint *waypoint_at(const route *path, double distance) {
    size_t low = 0;
    for (size_t high = path->count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        const waypoint *at = &path->waypoints[middle];
        *(at->distance - at->rounding <= distance ? &low : &high) = middle;
    }
    return &path->waypoints[low];
}

icp_pose route_pose(const route *path, double time) {
    double distance = distance_at(path, time);
    const waypoint *at = waypoint_at(path, distance);
    double past = distance - at->distance;
    icp_vector place = add(at->place, times(past, at->direction));
    double heading = at->heading;
    if (at->rounding > 0 && past < at->rounding) { // a parabola joins the two legs
        double left = (at->rounding - past) / (2 * at->rounding);
        icp_vector bend = subtract(at->direction, at[-1].direction);
        place = add(place, times(at->rounding * left * left, bend));
        heading -= ease(left) * (at->heading - at[-1].heading);
    }
    double pace = path->speed_up_time > 0 ? ease(time / path->speed_up_time) : 1;
    double sway[SWAYS];
    for (int i = 0; i < SWAYS; i++) {
        const wave *swing = &path->sway[i];
        sway[i] = pace * swing->amplitude * sin(swing->frequency * time + swing->phase);
    }
    place.z += sway[SWAY_HEIGHT];
    icp_vector angles = {sway[SWAY_ROLL], sway[SWAY_PITCH], heading + sway[SWAY_HEADING]};
    return (icp_pose){icp_rotation_from_angles(angles), place};
}

double route_clearance(const route *path, icp_vector place) {
    double nearest = INFINITY;
    for (size_t i = 0; i + 1 < path->count; i++) {
        icp_vector leg = subtract(path->waypoints[i + 1].place, path->waypoints[i].place);
        icp_vector offset = subtract(place, path->waypoints[i].place);
        leg.z = 0;
        double share = dot(leg, leg) > 0 ? fmin(fmax(dot(offset, leg) / dot(leg, leg), 0), 1) : 0;
        nearest = fmin(nearest, level_length(subtract(offset, times(share, leg))));
    }
    return nearest;
}
