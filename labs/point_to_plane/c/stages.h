// The stages of this lab, in order. Each is described in the file of its name.
#ifndef STAGES_H
#define STAGES_H

#include "given.h"

typedef struct {
    vector jacobian; // by x, y and angle
    double residual;
} linear_residual;

vector normal_of(cloud neighbours);
linear_residual linearise(vector point, vector partner, vector normal);
equations sum_equations(cloud points, cloud partners, cloud normals);
vector free_direction(matrix H);
vector safe_step(matrix H, vector g);
poses plane_icp(cloud source, cloud target, pose start, double threshold, cloud normals);

#endif
