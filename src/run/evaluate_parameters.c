// The parameters of `evaluate`.
#include "run/evaluation_job.h"
#include "run/parameters.h"

#define TIME_UNIT .words = TIME_UNIT_WORDS, .fallback = "\"s\""

const field evaluate_parameters[] = {
    {"estimate", PATH | REQUIRED, .help = "The trajectory to judge: a TUM, KITTI or EuRoC file."},
    {"truth", PATH | REQUIRED, .help = "Such a file of true poses, or one of relations."},
    {"align", .words = ALIGN_WORDS, .fallback = "\"none\"",
     .help = "Moves the estimate first: onto the first true pose, or to fit all positions, "
             "rigidly or with a scale."},
    {"delta", NUMBER, 1e-9, 1e9, .fallback = "1", .help = "The step of the RPE."},
    {"delta_unit", .words = "frames m", .fallback = "\"frames\"",
     .help = "Matched poses, or metres of path."},
    {"delta_along", .words = "estimate truth", .fallback = "\"estimate\"",
     .help = "The path on which metres are measured."},
    {"all_pairs", BOOLEAN, .fallback = "false",
     .help = "Starts a step at every pose, not only where the last one ended."},
    {"calibration", PATH,
     .help = "KITTI's calib.txt. Takes the estimate from the LiDAR's frame to the camera's."},
    {"match", .words = "auto time row", .fallback = "\"auto\"",
     .help = "How poses are paired. auto goes by time if both files have times."},
    {"time_tolerance", NUMBER, 0, 1e9, .unit = "seconds", .fallback = "0.01",
     .help = "The most by which the times of a pair may differ."},
    {"time_offset", NUMBER, -LONGEST, LONGEST, .unit = "seconds", .fallback = "0",
     .help = "Added to the estimate's times."},
    {"estimate_times", PATH, .help = "One time for each pose, as in KITTI's times.txt."},
    {"truth_times", PATH, .help = "The same for the truth."},
    {"estimate_time_unit", TIME_UNIT, .help = "EuRoC's nanoseconds are converted without it."},
    {"truth_time_unit", TIME_UNIT, .help = "The same for the truth."},
    {"truth_holds", .words = CONTENT_WORDS, .fallback = "\"auto\"",
     .help = "Relations have eight columns, as TUM has. auto tells by the name and the numbers."},
    {"trace", BOOLEAN, .fallback = "false", .help = "Adds the positions and each pose's errors."},
    {"timing", BOOLEAN, .fallback = "false", .help = "Adds timing_ms to the result."},
    {0},
};
