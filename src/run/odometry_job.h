// One run of odometry, from parameters to result. odometry_job.c lists the steps in order.
#ifndef RUN_ODOMETRY_JOB_H
#define RUN_ODOMETRY_JOB_H

#include "run/parameters.h"
#include "run/scans.h"

// Words are in the order of the core's enumerations.
#define PRESET_WORDS "default kiss genz genz_fixed_alpha point_to_plane gicp vgicp zhang xicp"
#define SURROUNDINGS_WORDS "corridor outdoor kitti"
#define TRACKING_WORDS "tracked degenerate lost unreadable"

typedef struct {
    cJSON *parameters; // in force; the preset's values are filled in at the first scan with points
    cJSON *notes;
    cJSON *unreadable; // for each scan without points: its frame, and why
    scan_stream *scans;

    icp_odometry_settings settings;
    icp_odometry *odometry;         // NULL before the first scan with points
    icp_trajectory estimate, truth; // the second is a case's, and otherwise empty
    icp_frame *frames;              // one per pose of the estimate

    double time; // of the scan in hand
    bool has_wheels, has_point_times;
    icp_pose wheels; // at the last scan that had them
    size_t wheels_frame;
    struct {
        double read, registration, diagnosis;
    } milliseconds;
} odometry_job;

// Call odometry_job_free in the end, whatever this returns.
bool open_odometry(const request *asked, odometry_job *job, failure *error);
void odometry_job_free(odometry_job *job);

static inline bool has_more_frames(const odometry_job *job) {
    return job->estimate.count < scan_count(job->scans);
}

// The first scan, and one without points, has a pose but no figures of a fit.
static inline bool was_registered(const icp_frame *frame) {
    return frame->source_points > 0 && frame->state.stop != ICP_RUNNING;
}

// Call both while there are more frames. In between, the odometry's run can be stepped.
bool begin_frame(odometry_job *job, failure *error);
bool finish_frame(odometry_job *job, failure *error);

// odometry_settings.c: from the preset and the parameters, which then hold every setting in force.
bool choose_odometry_settings(odometry_job *job, const icp_cloud *first_scan, failure *error);

// odometry_result.c: also evaluates the trajectory, if there is a truth.
cJSON *odometry_result(const odometry_job *job);
bool check_truth(const odometry_job *job, failure *error); // before the run, which may be long

#endif
