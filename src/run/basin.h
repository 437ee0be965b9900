// The convergence basin: where ICP ends from each of a grid of starts.
#ifndef RUN_BASIN_H
#define RUN_BASIN_H

#include "run/registration.h"

typedef enum { ENDS_RIGHT, ENDS_NEAR, ENDS_WRONG, ENDS_WITHOUT_PAIRS, ENDINGS } ending;

// Of the source's radius.
#define RIGHT_SHARE 0.01
#define NEAR_SHARE 0.1

ending ending_of(icp_pose pose, icp_pose reference, icp_extent source);

// A start is the reference pose, turned about the source's centroid and then shifted.
typedef struct {
    icp_axis across, up;
    double limits[2];       // the map runs from minus to plus these, across and up
    icp_pose reference;     // the truth, or without one the pose that the job reached
    icp_vector centroid;    // of the source
    double yaw;             // of the job's own start, which a map over x and y keeps
    size_t size;            // cells along each side
    unsigned char *endings; // row by row from the top, for the caller to free
} basin;

// Asked between the runs, from any thread.
typedef bool still_wanted(void *context);

// Runs the finished job's settings from every start. `wanted` may be NULL.
bool map_basin(const registration *job, icp_axis across, icp_axis up, still_wanted *wanted,
               void *context, basin *map, failure *error);

icp_pose basin_start(const basin *map, size_t column, size_t row);

// The offsets that a start has from the reference.
void basin_offsets(const basin *map, icp_pose start, double offsets[ICP_AXES]);

#endif
