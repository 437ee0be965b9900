#include "stages.h"

// GenZ-ICP's weight: the share of the pairs that are planar (1, and not 0). With no pairs it is 0.
double adaptive_alpha(indices planar) {
    // BEGIN SOLUTION
    double count = 0;
    for (int i = 0; i < planar.count; i++) {
        count += planar.at[i];
    }
    return planar.count > 0 ? count / planar.count : 0;
    // END SOLUTION
}
