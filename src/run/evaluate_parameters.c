// The parameters of `evaluate`.
#include "run/parameters.h"

const field evaluate_parameters[] = {
    {0},
};
