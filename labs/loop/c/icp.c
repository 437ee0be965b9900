#include "stages.h"

// Point-to-point ICP, from the stages above. Returns every pose, with `start` first. Stops when a
// step is small, or after 100 iterations.
poses icp(cloud source, cloud target, pose start, double threshold) {
    // BEGIN SOLUTION
    poses history = {0};
    pose current = start;
    add_pose(&history, current);
    for (int iteration = 0; iteration < 100; iteration++) {
        cloud points = moved(source, current);
        indices partners = gate(points, target, match(points, target), threshold);
        pose step = solve(points, target, partners);
        current = compose(step, current);
        add_pose(&history, current);
        if (fabs(angle_2d(step.rotation)) < 1e-6 && length(step.translation) < 1e-6) {
            break;
        }
    }
    return history;
    // END SOLUTION
}
