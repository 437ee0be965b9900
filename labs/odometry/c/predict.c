#include "stages.h"

// The next pose, if the robot repeats the motion between its last two poses. With a single pose, it
// stays there.
pose predict(poses trajectory) {
    // BEGIN SOLUTION
    pose last = trajectory.at[trajectory.count - 1];
    if (trajectory.count == 1) {
        return last;
    }
    return compose(last, motion_between(trajectory.at[trajectory.count - 2], last));
    // END SOLUTION
}
