// The stages of this lab, in order. Each is described in the file of its name.
#ifndef STAGES_H
#define STAGES_H

#include "lab.h"

typedef struct {
    double rmse, coverage;
} fit_quality;

typedef struct {
    double degrees, distance;
} pose_difference;

indices match(cloud points, cloud target);
indices gate(cloud points, cloud target, indices partners, double threshold);
pose solve(cloud points, cloud target, indices partners);
pose compose(pose step, pose before);
fit_quality measure(cloud points, cloud target, indices partners);
pose_difference pose_error(pose estimate, pose truth);
poses icp(cloud source, cloud target, pose start, double threshold);

#endif
