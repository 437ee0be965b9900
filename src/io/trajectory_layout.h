// Which column of a pose file holds what, and how its numbers become a pose.
#ifndef IO_TRAJECTORY_LAYOUT_H
#define IO_TRAJECTORY_LAYOUT_H

#include "io/table.h"
#include "io/trajectory.h"

enum { MAX_POSE_NUMBERS = 16 };

typedef enum {
    QUATERNION_ROW, // t x y z qx qy qz qw
    MATRIX_ROW,     // [R | t] by rows, with or without 0 0 0 1
    RELATION_ROW    // t1 t2 x y z roll pitch yaw
} row_kind;

typedef struct {
    const char *name;
    row_kind kind;
    int count;
    int columns[MAX_POSE_NUMBERS]; // where each number is, in the order that `kind` lists them
    double ticks_per_second;
} pose_layout;

// For a table that has just been opened on `text`.
bool find_pose_layout(span text, const text_table *table, pose_content content, pose_layout *layout,
                      failure *error);

// Both refuse what is further from a rotation than rounding explains.
bool pose_from_rows(const double numbers[12], size_t line, icp_pose *pose, failure *error);
bool rotation_from_quaternion(const double xyzw[4], size_t line, icp_matrix *rotation,
                              failure *error);

#endif
