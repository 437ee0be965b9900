#include "stages.h"

// The Geman-McClure weight of each pair: 1 / (1 + u^2)^2, with u = distance / scale.
numbers kernel(numbers distance, double scale) {
    // BEGIN SOLUTION
    numbers weights = new_numbers(distance.count);
    for (int i = 0; i < distance.count; i++) {
        double u = distance.at[i] / scale;
        weights.at[i] = 1 / pow(1 + u * u, 2);
    }
    return weights;
    // END SOLUTION
}
