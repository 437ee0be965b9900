// Pairs the poses of two trajectories.
#include "evaluate/evaluate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool match_by_row(const icp_trajectory *estimate, const icp_trajectory *truth, matches *paired) {
    *paired = (matches){estimate, truth, malloc(truth->count * sizeof(row_pair)), truth->count};
    for (size_t i = 0; paired->rows != NULL && i < truth->count; i++) {
        paired->rows[i] = (row_pair){i, i};
    }
    return paired->rows != NULL;
}

bool match_by_time(const icp_trajectory *estimate, const icp_trajectory *truth, bool truth_leads,
                   double tolerance, matches *paired) {
    // Where both list the same times, even a repeated time has an obvious partner.
    if (estimate->count == truth->count &&
        memcmp(estimate->times, truth->times, truth->count * sizeof(double)) == 0) {
        return match_by_row(estimate, truth, paired);
    }
    const icp_trajectory *leader = truth_leads ? truth : estimate;
    const icp_trajectory *other = truth_leads ? estimate : truth;
    *paired = (matches){estimate, truth, malloc(leader->count * sizeof(row_pair)), 0};
    timeline line;
    if (paired->rows == NULL || !make_timeline(other->times, other->count, &line)) {
        return false;
    }
    for (size_t i = 0; i < leader->count; i++) {
        stamp nearest = nearest_stamp(&line, leader->times[i]);
        if (fabs(nearest.time - leader->times[i]) <= tolerance) {
            paired->rows[paired->count++] =
                truth_leads ? (row_pair){nearest.row, i} : (row_pair){i, nearest.row};
        }
    }
    free(line.stamps);
    return true;
}
