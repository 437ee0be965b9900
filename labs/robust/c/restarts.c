#include "stages.h"

// Finds the pose with no guess. Runs plain_icp from 12 starts, turned by 0, 30, ... 330 degrees,
// each with the source's centroid laid on the target's. Returns the outcome of least cost.
pose restarts(cloud source, cloud target, double threshold) {
    // BEGIN SOLUTION
    pose best = identity();
    double least = INFINITY;
    for (int i = 0; i < 12; i++) {
        matrix turn = rotation_2d(i * PI / 6);
        pose start = {turn, subtract(centroid(target), apply(turn, centroid(source)))};
        pose outcome = plain_icp(source, target, start, threshold);
        double misfit = cost(source, target, outcome, threshold);
        if (misfit < least) {
            least = misfit;
            best = outcome;
        }
    }
    return best;
    // END SOLUTION
}
