#include "stages.h"

// GenZ-ICP over the pairs that are closer than the threshold. `normals` and `planar` have one entry
// per target point, and a pair has the class of its target point. Alpha is worked out anew in every
// iteration. Returns every pose, with `start` first. Stops when a step is small, or after 100
// iterations.
poses genz_icp(cloud source, cloud target, pose start, double threshold, cloud normals,
               indices planar) {
    // BEGIN SOLUTION
    poses history = {0};
    pose current = start;
    add_pose(&history, current);
    for (int iteration = 0; iteration < 100; iteration++) {
        cloud points = moved(source, current);
        indices found = nearest(points, target);
        indices classes = new_indices(source.count);
        int pairs = 0;
        for (int i = 0; i < source.count; i++) {
            if (length(subtract(points.at[i], target.at[found.at[i]])) < threshold) {
                classes.at[pairs] = planar.at[found.at[i]];
                found.at[pairs] = found.at[i];
                points.at[pairs++] = points.at[i];
            }
        }
        points.count = found.count = classes.count = pairs;
        equations sums = blend(points, pick(target, found), pick(normals, found), classes,
                               adaptive_alpha(classes));
        pose step = pose_of_step(solve_equations(sums));
        current = compose(step, current);
        add_pose(&history, current);
        if (is_small(step)) {
            break;
        }
    }
    return history;
    // END SOLUTION
}
