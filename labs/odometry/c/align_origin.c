#include "stages.h"

// The whole estimate, turned and shifted so that its first pose is the truth's first pose. Neither
// need begin at the identity.
poses align_origin(poses estimate, poses truth) {
    // BEGIN SOLUTION
    poses aligned = {0};
    for (int i = 0; i < estimate.count; i++) {
        add_pose(&aligned, compose(truth.at[0], motion_between(estimate.at[0], estimate.at[i])));
    }
    return aligned;
    // END SOLUTION
}
