#include "stages.h"

// ICP with no gate. A pair's weight is the product of its trim weight and its kernel weight, at a
// scale of 3 times robust_scale (and at least 0.001). Returns every pose, with `start` first. Stops
// when a step is small, or after 100 iterations.
poses robust_icp(cloud source, cloud target, pose start, double share) {
    // BEGIN SOLUTION
    poses history = {0};
    pose current = start;
    add_pose(&history, current);
    for (int iteration = 0; iteration < 100; iteration++) {
        cloud points = moved(source, current);
        cloud partners = pick(target, nearest(points, target));
        numbers distance = distances(points, partners);
        numbers kept = trim(distance, share);
        numbers weights = kernel(distance, fmax(3 * robust_scale(distance), 0.001));
        for (int i = 0; i < weights.count; i++) {
            weights.at[i] *= kept.at[i];
        }
        pose step = fit_weighted(points, partners, weights);
        current = compose(step, current);
        add_pose(&history, current);
        if (is_small(step)) {
            break;
        }
    }
    return history;
    // END SOLUTION
}
