#include "stages.h"

// The root mean square, the mean and the standard deviation of one or more errors. All three divide
// by the count.
summary summarise(numbers errors) {
    // BEGIN SOLUTION
    double mean = 0;
    double mean_square = 0;
    for (int i = 0; i < errors.count; i++) {
        mean += errors.at[i] / errors.count;
        mean_square += errors.at[i] * errors.at[i] / errors.count;
    }
    double variance = fmax(mean_square - mean * mean, 0); // rounding can make it negative
    return (summary){sqrt(mean_square), mean, sqrt(variance)};
    // END SOLUTION
}
