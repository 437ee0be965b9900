// experiment evaluate: compares a trajectory with the truth.
#include "cli/commands.h"
#include "run/evaluation.h"

bool run_evaluate(const invocation *call, answer *reply, failure *error) {
    cJSON *parameters = NULL;
    bool good = read_own_parameters(call, &parameters, error) &&
                evaluate_estimate(NULL, NULL, parameters, &reply->document, error);
    print_notes(reply->document);
    cJSON_Delete(parameters);
    return good;
}
