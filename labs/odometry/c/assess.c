#include "stages.h"

// Runs the odometry, and gives the RMSE of its APE and the RMSE of its RPE. The truth has one pose
// per scan.
assessment assess(clouds scans, poses truth, double threshold) {
    // BEGIN SOLUTION
    poses estimate = odometry(scans, threshold);
    return (assessment){summarise(ape(estimate, truth)).rmse, summarise(rpe(estimate, truth)).rmse};
    // END SOLUTION
}
