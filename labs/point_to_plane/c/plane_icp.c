#include "stages.h"

// Point-to-plane ICP over the pairs that are closer than the threshold. There is one normal per
// target point. Returns every pose, with `start` first. Stops when a step is small, or after 100
// iterations.
poses plane_icp(cloud source, cloud target, pose start, double threshold, cloud normals) {
    // BEGIN SOLUTION
    poses history = {0};
    pose current = start;
    add_pose(&history, current);
    for (int iteration = 0; iteration < 100; iteration++) {
        cloud points = moved(source, current);
        indices partners = nearest(points, target);
        int pairs = 0;
        for (int i = 0; i < source.count; i++) {
            if (length(subtract(points.at[i], target.at[partners.at[i]])) < threshold) {
                points.at[pairs] = points.at[i];
                partners.at[pairs++] = partners.at[i];
            }
        }
        points.count = partners.count = pairs;
        equations sums = sum_equations(points, pick(target, partners), pick(normals, partners));
        pose step = pose_of_step(safe_step(sums.H, sums.g));
        current = compose(step, current);
        add_pose(&history, current);
        if (is_small(step)) {
            break;
        }
    }
    return history;
    // END SOLUTION
}
