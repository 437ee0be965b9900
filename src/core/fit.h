// The rotation that best aligns known pairs, in closed form.
#ifndef CORE_FIT_H
#define CORE_FIT_H

#include "core/icplab.h"

// `correlation` is the sum of b a' over pairs (a, b) centred on their centroids; the result turns
// the a onto the b. Singular values up to `negligible` count as zero, and a turn that then makes
// no difference is not made.
icp_matrix icp_best_rotation(icp_matrix correlation, int dimension, double negligible);

#endif
