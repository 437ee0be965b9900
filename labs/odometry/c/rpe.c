#include "stages.h"

// The relative error of every motion from one pose to the next: how far its translation is from
// that of the true motion. N poses give N - 1 errors.
numbers rpe(poses estimate, poses truth) {
    // BEGIN SOLUTION
    numbers errors = new_numbers(truth.count - 1);
    for (int i = 0; i < errors.count; i++) {
        pose motion = motion_between(estimate.at[i], estimate.at[i + 1]);
        pose true_motion = motion_between(truth.at[i], truth.at[i + 1]);
        errors.at[i] = length(subtract(motion.translation, true_motion.translation));
    }
    return errors;
    // END SOLUTION
}
