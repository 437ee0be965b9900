#include "stages.h"

// Runs plain_icp once per threshold, in the order given, each time from where the last run ended.
// Returns `start` and then the pose after each run.
poses coarse_to_fine(cloud source, cloud target, pose start, numbers thresholds) {
    // BEGIN SOLUTION
    poses history = {0};
    add_pose(&history, start);
    for (int i = 0; i < thresholds.count; i++) {
        add_pose(&history, plain_icp(source, target, history.at[i], thresholds.at[i]));
    }
    return history;
    // END SOLUTION
}
