#include "stages.h"

// The root mean square distance of the accepted pairs, and their share of all the points. Points
// whose partner is -1 are not accepted. There is at least one pair.
fit_quality measure(cloud points, cloud target, indices partners) {
    // BEGIN SOLUTION
    double squares = 0;
    double pairs = 0;
    for (int i = 0; i < points.count; i++) {
        if (partners.at[i] >= 0) {
            vector error = subtract(points.at[i], target.at[partners.at[i]]);
            squares += dot(error, error);
            pairs++;
        }
    }
    return (fit_quality){sqrt(squares / pairs), pairs / points.count};
    // END SOLUTION
}
