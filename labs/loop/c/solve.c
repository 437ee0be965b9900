#include "stages.h"

// The 2D pose that moves the points as near as possible to their partners. Points whose partner is
// -1 take no part. With fewer than three pairs it is the identity.
pose solve(cloud points, cloud target, indices partners) {
    // BEGIN SOLUTION
    cloud from = new_cloud(points.count);
    cloud to = new_cloud(points.count);
    vector from_sum = {0, 0, 0};
    vector to_sum = {0, 0, 0};
    int pairs = 0;
    for (int i = 0; i < points.count; i++) {
        if (partners.at[i] >= 0) {
            from.at[pairs] = points.at[i];
            to.at[pairs] = target.at[partners.at[i]];
            from_sum = add(from_sum, from.at[pairs]);
            to_sum = add(to_sum, to.at[pairs]);
            pairs++;
        }
    }
    if (pairs < 3) {
        return identity();
    }
    vector from_mean = times(1.0 / pairs, from_sum);
    vector to_mean = times(1.0 / pairs, to_sum);
    vector sums = {0, 0, 0}; // of the cosine, and of the sine
    for (int i = 0; i < pairs; i++) {
        vector a = subtract(from.at[i], from_mean);
        vector b = subtract(to.at[i], to_mean);
        sums = add(sums, (vector){dot(a, b), cross(a, b).z, 0});
    }
    matrix turn = rotation_2d(atan2(sums.y, sums.x));
    return (pose){turn, subtract(to_mean, apply(turn, from_mean))};
    // END SOLUTION
}
