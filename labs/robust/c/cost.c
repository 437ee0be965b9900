#include "stages.h"

// How badly a pose fits: the mean over all source points of min(d, threshold)^2, where d is the
// distance from the moved point to the nearest target point.
double cost(cloud source, cloud target, pose estimate, double threshold) {
    // BEGIN SOLUTION
    cloud points = moved(source, estimate);
    numbers distance = distances(points, pick(target, nearest(points, target)));
    double sum = 0;
    for (int i = 0; i < distance.count; i++) {
        sum += pow(fmin(distance.at[i], threshold), 2);
    }
    return sum / distance.count;
    // END SOLUTION
}
