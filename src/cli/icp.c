// experiment icp: registers two clouds.
#include "cli/commands.h"
#include "run/registration.h"

bool run_icp(const request *asked, const char *output, cJSON **document, failure *error) {
    registration job;
    bool good =
        run_registration(asked, &job, error) &&
        (output == NULL || check_not_an_input(output, job.parameters, icp_parameters, error));
    if (good) {
        *document = registration_result(&job);
        good = save_registration(&job, *document, error);
    }
    for (const cJSON *note = job.notes->child; good && note != NULL; note = note->next) {
        fprintf(stderr, "note: %s\n", note->valuestring);
    }
    registration_free(&job);
    return good;
}
