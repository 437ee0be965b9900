// Trajectories seen from above.
#ifndef VIEWER_DRAW_PATHS_H
#define VIEWER_DRAW_PATHS_H

#include "viewer/draw/chart.h"

typedef struct {
    icp_vector *places;
    size_t count;
} track;

// The plane in which paths are shown, and their bounds in it.
typedef struct {
    int across, up; // 0 to 2 for x to z
    bool turned;    // by a quarter turn, so that a narrow path lies along the page
    spot origin;    // taken off coordinates that are too long for a tick
    spot low, high;
} ground_plan;

// The truth, unless it is empty, decides which axis is the height.
ground_plan plan_for(track estimate, track truth);
bool is_narrow(const ground_plan *plan);

// Fills the box, with a metre equally long on both axes.
chart plan_chart(const ground_plan *plan, area box, const char *unit);
spot plan_spot(const ground_plan *plan, const chart *plot, icp_vector place);

void draw_track(draw_list *list, const ground_plan *plan, const chart *plot, track path,
                pen stroke);

#endif
