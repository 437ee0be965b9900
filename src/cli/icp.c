// experiment icp: registers two clouds.
#include "cli/commands.h"
#include "run/registration.h"

bool run_icp(const invocation *call, answer *reply, failure *error) {
    registration job = {0};
    bool good = run_registration(&call->asked, &job, error) &&
                check_not_an_input(call->output, job.parameters, icp_parameters, error);
    if (good) {
        reply->document = registration_result(&job);
        good = save_registration(&job, reply->document, error);
    }
    for (const cJSON *note = good ? json_get(reply->document, "notes")->child : NULL; note != NULL;
         note = note->next) {
        fprintf(stderr, "note: %s\n", note->valuestring);
    }
    registration_free(&job);
    return good;
}
