// The stages of this lab, in order. Each is described in the file of its name.
#ifndef STAGES_H
#define STAGES_H

#include "given.h"

double variation(cloud neighbours);
indices classify(cloud target, double radius, double limit);
double adaptive_alpha(indices planar);
equations blend(cloud points, cloud partners, cloud normals, indices planar, double alpha);
double condition_number(matrix H);
poses genz_icp(cloud source, cloud target, pose start, double threshold, cloud normals,
               indices planar);

#endif
