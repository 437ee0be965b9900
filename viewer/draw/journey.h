// A page with a trajectory beside its truth, and charts over time.
#ifndef VIEWER_DRAW_JOURNEY_H
#define VIEWER_DRAW_JOURNEY_H

#include "viewer/draw/paths.h"

typedef enum { LENGTHS, SHARES, RATIOS, SCATTERED } series_kind; // the last is not joined by lines

typedef struct {
    phrase title;
    series_kind kind;
    spot *values; // the time, and the value or NaN
    size_t count;
} series;

typedef struct {
    icp_tracking reason;
    double from, to;
} failed_stretch;

enum { MOST_SERIES = 10 };

typedef struct {
    phrase title, remark, time_title;
    const char *unit;
    track estimate, truth; // the second is empty, or has a place for each of the first
    double *times;         // of those places; needed only with failed stretches
    failed_stretch *failures;
    size_t failure_count;
    series charts[MOST_SERIES];
    int chart_count;
} journey;

void draw_journey(draw_list *list, const journey *trip);
void journey_free(journey *trip);

#endif
