// An estimated trajectory against the truth, from parameters to JSON.
#ifndef RUN_EVALUATION_H
#define RUN_EVALUATION_H

#include "run/json.h"

// Gives the result of `evaluate`, which the caller deletes. `parameters`, which may be NULL, holds
// any of that command's; the others take their defaults. A trajectory that is NULL is read from
// the file that `parameters` names.
bool evaluate_estimate(const icp_trajectory *estimate, const icp_trajectory *truth,
                       const cJSON *parameters, cJSON **result, failure *error);

// The same for a run that may have stopped early. A truth file without times pairs by line, so it
// is cut to the estimate's length.
bool evaluate_beginning(const icp_trajectory *estimate, const cJSON *parameters, cJSON **result,
                        failure *error);

#endif
