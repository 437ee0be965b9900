// How a sensor moves: along waypoints with rounded corners, swaying as if it were carried.
#ifndef SCENE_ROUTE_H
#define SCENE_ROUTE_H

#include "core/icplab.h"

typedef struct {
    icp_vector place;
    // route_prepare works these out.
    icp_vector direction; // of the leg that starts here
    double distance, heading;
    double rounding; // the turn starts this far before the waypoint, and ends as far after it
} waypoint;

typedef enum { SWAY_ROLL, SWAY_PITCH, SWAY_HEADING, SWAY_HEIGHT, SWAYS } sway_kind;

typedef struct {
    double amplitude, frequency, phase;
} wave;

typedef struct {
    waypoint *waypoints; // at least two, and no two neighbours alike
    size_t count;
    double speed, speed_up_time; // without such a time it is already moving
    double turn_length;
    wave sway[SWAYS]; // route_prepare draws frequency and phase
} route;

void route_prepare(route *path, uint64_t seed);
double route_duration(const route *path);

// Before time 0 and after the end, the route goes on straight.
icp_pose route_pose(const route *path, double time);

// How far a place is from the lines between the waypoints, seen from above.
double route_clearance(const route *path, icp_vector place);

#endif
