#include "stages.h"

// The 2D pose that moves each source point as near as possible to the target point with the same
// index.
pose fit_2d(cloud source, cloud target) {
    // BEGIN SOLUTION
    vector source_mean = centroid(source);
    vector target_mean = centroid(target);
    double sine = 0;
    double cosine = 0;
    for (int i = 0; i < source.count; i++) {
        vector a = subtract(source.at[i], source_mean);
        vector b = subtract(target.at[i], target_mean);
        sine += cross(a, b).z;
        cosine += dot(a, b);
    }
    matrix rotation = rotation_2d(atan2(sine, cosine));
    return (pose){rotation, subtract(target_mean, apply(rotation, source_mean))};
    // END SOLUTION
}
