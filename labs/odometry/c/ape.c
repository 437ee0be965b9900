#include "stages.h"

// The absolute error of every pose, the first included: how far its position is from the true one,
// once the first poses are aligned. The two lists are equally long.
numbers ape(poses estimate, poses truth) {
    // BEGIN SOLUTION
    poses aligned = align_origin(estimate, truth);
    numbers errors = new_numbers(truth.count);
    for (int i = 0; i < errors.count; i++) {
        errors.at[i] = length(subtract(aligned.at[i].translation, truth.at[i].translation));
    }
    return errors;
    // END SOLUTION
}
