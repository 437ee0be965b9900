// experiment simulate
#include "cli/commands.h"

bool run_simulate(const invocation *call, answer *reply, failure *error) {
    (void)call, (void)reply;
    return FAIL(error, "simulate is not written yet");
}
