// Whole jobs done through icplab.h alone. Each frees all that it made, whether it fails or not.
#ifndef TESTS_LIBRARY_JOBS_H
#define TESTS_LIBRARY_JOBS_H

#include "core/icplab.h"

// `variant` picks the method or the preset, and counts from 0.
typedef icp_status job_function(int dimension, int variant, icp_pose *found);

typedef struct {
    const char *name;
    job_function *perform;
    int variants;
} job;

enum { JOBS = 5 };
extern const job jobs[JOBS];

#endif
