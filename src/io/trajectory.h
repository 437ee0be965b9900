// Files of poses: TUM, KITTI, EuRoC and relations, with KITTI's calibration and times.
#ifndef IO_TRAJECTORY_H
#define IO_TRAJECTORY_H

#include "io/io.h"

enum { MAX_POSES = 10000000 };

typedef enum { TUM_FORMAT, KITTI_FORMAT } trajectory_format;

// Reads TUM, KITTI or EuRoC, in file order. KITTI has no times. A failure leaves nothing to free.
bool read_trajectory(const char *path, icp_trajectory *trajectory, failure *error);

// Every number reads back exactly. Without times, TUM gets the frame numbers.
void write_trajectory(FILE *stream, const icp_trajectory *trajectory, trajectory_format format);

// Relations and TUM both have eight columns.
typedef enum { POSES_OR_RELATIONS, ONLY_POSES, ONLY_RELATIONS } pose_content;

typedef struct {
    icp_trajectory rows;
    double *end_times;    // only of relations: pose i leads from rows.times[i] to end_times[i]
    const char *format;   // "tum", "kitti", "euroc", "columns" or "relations"
    bool had_nanoseconds; // which are seconds now
} pose_file;

bool read_pose_file(const char *path, pose_content content, pose_file *file, failure *error);
void pose_file_free(pose_file *file);

// One time on each line, for a trajectory that has as many poses. Replaces its times.
bool read_times(const char *path, icp_trajectory *trajectory, failure *error);

// The pose of the LiDAR in the camera's frame, from a calib.txt of KITTI.
bool read_calibration(const char *path, icp_pose *camera_from_lidar, failure *error);

// An empty trajectory with room for this many poses and times.
icp_trajectory allocate_trajectory(size_t capacity);

#endif
