// A sequence case at work: its scans, true poses and wheel odometry, frame by frame.
#ifndef RUN_SIMULATION_H
#define RUN_SIMULATION_H

#include "run/cases.h"
#include "run/scans.h"
#include "scene/lidar.h"

typedef struct {
    cJSON *file;
    sequence_case plan;
    lidar *sensor;
    uint64_t seed;
    double noise, rate;
    bool distortion;
    size_t frames;
    icp_pose wheels;
} simulation;

// Takes `case`, `seed`, `noise`, `frames`, `rate` and `distortion`; those that are missing come
// from the case. Call simulation_free afterwards, whatever this returns.
bool simulation_open(const cJSON *parameters, simulation *run, failure *error);
void simulation_free(simulation *run);

// The wheels add up their errors, so the frames must come in order.
void simulate_frame(simulation *run, size_t frame, scan_record *record);

#endif
