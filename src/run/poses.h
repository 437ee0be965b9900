// Poses as users write and read them.
#ifndef RUN_POSES_H
#define RUN_POSES_H

#include "run/json.h"

typedef struct {
    icp_pose pose;
    bool given;
    bool planar;        // it keeps z = 0
    bool matrix_for_2d; // in 3D a 3x3 matrix could also be meant as a bare rotation
    double repaired;    // how far a matrix was from a rotation
} typed_pose;

// Reads angles and a translation, a homogeneous matrix as rows, or the path of a matrix file.
// NULL gives the identity.
bool read_pose(const cJSON *value, typed_pose *pose, failure *error);

// Takes the rows as they are, also if they mirror or stretch, as a student's mistake may.
bool read_any_matrix(const cJSON *rows, typed_pose *pose, failure *error);

// Both are NaN if the truth is not given.
typedef struct {
    double degrees, distance;
} pose_errors;

pose_errors errors_from_truth(icp_pose pose, const typed_pose *truth);

// The homogeneous matrix, as rows.
cJSON *json_pose(icp_pose pose, int dimension);

#endif
