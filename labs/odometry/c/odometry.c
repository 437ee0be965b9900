#include "stages.h"

// One pose per scan, with the identity first. Each scan is registered to the one before it by
// plain_icp with this threshold, starting from the predicted motion.
poses odometry(clouds scans, double threshold) {
    // BEGIN SOLUTION
    poses trajectory = {0};
    add_pose(&trajectory, identity());
    for (int i = 1; i < scans.count; i++) {
        pose last = trajectory.at[i - 1];
        pose start = motion_between(last, predict(trajectory));
        pose motion = plain_icp(scans.at[i], scans.at[i - 1], start, threshold);
        add_pose(&trajectory, compose(last, motion));
    }
    return trajectory;
    // END SOLUTION
}
