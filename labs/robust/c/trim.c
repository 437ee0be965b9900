#include "stages.h"

// A weight per pair: 1 for the nearest `share` of the pairs (rounded down), and 0 for the rest. No
// two distances are equal.
numbers trim(numbers distance, double share) {
    // BEGIN SOLUTION
    numbers weights = new_numbers(distance.count);
    for (int i = 0; i < distance.count; i++) {
        int nearer = 0;
        for (int j = 0; j < distance.count; j++) {
            nearer += distance.at[j] < distance.at[i];
        }
        weights.at[i] = nearer < (int)(share * distance.count);
    }
    return weights;
    // END SOLUTION
}
