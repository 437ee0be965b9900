#include "stages.h"

// How far the estimate is from the truth. The angle between the two rotations is from 0 to 180
// degrees, and the distance is between the two translations.
pose_difference pose_error(pose estimate, pose truth) {
    // BEGIN SOLUTION
    double angle = angle_2d(multiply(estimate.rotation, transpose(truth.rotation)));
    return (pose_difference){fabs(angle) * 180 / PI,
                             length(subtract(estimate.translation, truth.translation))};
    // END SOLUTION
}
