// The stages of this lab, in order. Each is described in the file of its name.
#ifndef STAGES_H
#define STAGES_H

#include "lab.h"

vector centroid(cloud points);
pose fit_2d(cloud source, cloud target);
matrix correlation(cloud source, cloud target);
matrix nearest_rotation(matrix W);
pose fit_3d(cloud source, cloud target);

#endif
