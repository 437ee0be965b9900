#include "stages.h"

// The motion that takes the robot from the earlier pose to the later, in the frame of the earlier.
pose motion_between(pose earlier, pose later) {
    // BEGIN SOLUTION
    matrix back = transpose(earlier.rotation);
    double turn = angle_2d(later.rotation) - angle_2d(earlier.rotation);
    return (pose){rotation_2d(turn), apply(back, subtract(later.translation, earlier.translation))};
    // END SOLUTION
}
