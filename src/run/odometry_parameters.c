// The parameters of `odometry`.
#include "run/parameters.h"

const field odometry_parameters[] = {
    {0},
};
