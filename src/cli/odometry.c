// experiment odometry
#include "cli/commands.h"

bool run_odometry(const invocation *call, answer *reply, failure *error) {
    (void)call, (void)reply;
    return FAIL(error, "odometry is not written yet");
}
