#include "stages.h"

// The same partners, but -1 wherever the pair is not closer than the threshold.
indices gate(cloud points, cloud target, indices partners, double threshold) {
    // BEGIN SOLUTION
    indices kept = new_indices(points.count);
    for (int i = 0; i < points.count; i++) {
        double distance = length(subtract(points.at[i], target.at[partners.at[i]]));
        kept.at[i] = distance < threshold ? partners.at[i] : -1;
    }
    return kept;
    // END SOLUTION
}
