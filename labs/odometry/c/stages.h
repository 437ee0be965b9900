// The stages of this lab, in order. Each is described in the file of its name.
#ifndef STAGES_H
#define STAGES_H

#include "given.h"

typedef struct {
    cloud *at;
    int count;
} clouds;

typedef struct {
    double rmse, mean, deviation;
} summary;

typedef struct {
    double ape, rpe;
} assessment;

pose motion_between(pose earlier, pose later);
pose predict(poses trajectory);
poses odometry(clouds scans, double threshold);
poses align_origin(poses estimate, poses truth);
numbers ape(poses estimate, poses truth);
numbers rpe(poses estimate, poses truth);
summary summarise(numbers errors);
assessment assess(clouds scans, poses truth, double threshold);

#endif
