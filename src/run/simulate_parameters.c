// The parameters of `simulate`.
#include "run/parameters.h"

const field simulate_parameters[] = {
    {0},
};
