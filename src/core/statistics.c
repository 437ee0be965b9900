#include "core/statistics.h"

// Moves the values below `pivot`, or also those equal to it, to the front, and counts them.
// It swaps every time: a branch here would be mispredicted half of the time.
static size_t partition(double *values, size_t count, double pivot, bool with_equal) {
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        double value = values[i];
        values[i] = values[front];
        values[front] = value;
        front += with_equal ? value <= pivot : value < pivot;
    }
    return front;
}

double icp_select(double *values, size_t count, size_t rank) {
    random_stream stream = {0};
    for (;;) {
        double pivot = values[random_index(&stream, count)];
        size_t below = partition(values, count, pivot, false);
        if (rank < below) {
            count = below;
            continue;
        }
        if (below == 0) { // the pivot is the smallest: set all of its copies aside at once
            below = partition(values, count, pivot, true);
            if (rank < below || below == 0) {
                return pivot;
            }
        }
        values += below;
        count -= below;
        rank -= below;
    }
}

double icp_quantile(double *values, size_t count, double share) {
    return count ? icp_select(values, count, (size_t)(share * (double)(count - 1) + 0.5)) : 0;
}
