// The parts of plain 2D ICP, ready to use.
#ifndef GIVEN_H
#define GIVEN_H

#include "lab.h"

vector centroid(cloud points);

// For each point, the index of the nearest target point.
indices nearest(cloud points, cloud target);

// The list of from.at[which.at[i]].
cloud pick(cloud from, indices which);

// Between points.at[i] and partners.at[i].
numbers distances(cloud points, cloud partners);

// The pose that moves the points onto their partners, each pair pulling with its weight.
// The identity if fewer than three weights are above 0.
pose fit_weighted(cloud points, cloud partners, numbers weights);

// The step (x, y, angle) as a pose.
pose pose_of_step(vector step);

// First `before`, and then `step`.
pose compose(pose step, pose before);

// Whether a step is so small that the loop can stop.
bool is_small(pose step);

// Where point-to-point ICP with this gate ends.
pose plain_icp(cloud source, cloud target, pose start, double threshold);

// The step that solves H step = -g, or zero if H is singular.
vector solve_equations(equations sums);

#endif
