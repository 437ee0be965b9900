// experiment evaluate
#include "cli/commands.h"

bool run_evaluate(const invocation *call, answer *reply, failure *error) {
    (void)call, (void)reply;
    return FAIL(error, "evaluate is not written yet");
}
