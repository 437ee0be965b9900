// A page of charts: one per measure, over whatever was varied.
#ifndef VIEWER_DRAW_REPORT_H
#define VIEWER_DRAW_REPORT_H

#include "viewer/draw/chart.h"

typedef struct {
    phrase title;
    const char *unit;    // of length
    const cJSON *varied; // for each key, the list of its values
    const cJSON **rows;  // one per combination, the last key running fastest
    size_t row_count;
    unsigned measures; // bits for MEASURE_WORDS
} report;

// The key with the most values runs across. The others make one curve per combination or, if that
// would be too many curves, a heat map.
void draw_report(draw_list *list, const report *charts);

phrase measure_title(int which, const char *unit); // of that word in MEASURE_WORDS

#define UNKNOWN_UNIT "units"

// Only a case's own scene is known to be in metres.
const char *usual_unit(const cJSON *result);

#endif
