// experiment evaluate: compares a trajectory with the truth.
#include "cli/commands.h"
#include "run/evaluation.h"

bool run_evaluate(const invocation *call, answer *reply, failure *error) {
    cJSON *parameters = NULL;
    bool good = read_own_parameters(call, &parameters, error) &&
                evaluate_estimate(NULL, NULL, parameters, &reply->document, error);
    const cJSON *notes = json_get(reply->document, "notes");
    for (const cJSON *note = notes ? notes->child : NULL; note != NULL; note = note->next) {
        fprintf(stderr, "note: %s\n", note->valuestring);
    }
    cJSON_Delete(parameters);
    return good;
}
