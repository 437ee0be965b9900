#include "stages.h"

// BEGIN SOLUTION
static int ascending(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

// END SOLUTION
// 1.4826 times the median distance. For an even count, the median is the mean of the two middle
// values. The list itself must stay as it is.
double robust_scale(numbers distance) {
    // BEGIN SOLUTION
    numbers sorted = new_numbers(distance.count);
    for (int i = 0; i < distance.count; i++) {
        sorted.at[i] = distance.at[i];
    }
    qsort(sorted.at, (size_t)sorted.count, sizeof(double), ascending);
    return 1.4826 * (sorted.at[(sorted.count - 1) / 2] + sorted.at[sorted.count / 2]) / 2;
    // END SOLUTION
}
