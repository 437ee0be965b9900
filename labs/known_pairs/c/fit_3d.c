#include "stages.h"

// The 3D pose that moves each source point as near as possible to the target point with the same
// index.
pose fit_3d(cloud source, cloud target) {
    // BEGIN SOLUTION
    matrix rotation = nearest_rotation(correlation(source, target));
    return (pose){rotation, subtract(centroid(target), apply(rotation, centroid(source)))};
    // END SOLUTION
}
