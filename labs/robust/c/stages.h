// The stages of this lab, in order. Each is described in the file of its name.
#ifndef STAGES_H
#define STAGES_H

#include "given.h"

numbers trim(numbers distance, double share);
double robust_scale(numbers distance);
numbers kernel(numbers distance, double scale);
poses robust_icp(cloud source, cloud target, pose start, double share);
poses coarse_to_fine(cloud source, cloud target, pose start, numbers thresholds);
double cost(cloud source, cloud target, pose estimate, double threshold);
pose restarts(cloud source, cloud target, double threshold);

#endif
