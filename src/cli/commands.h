// The commands that `experiment` runs itself.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "command/command.h"

command_function run_icp, run_cases, run_inspect, run_sweep, run_simulate, run_odometry,
    run_evaluate;
command_function run_lab_list, run_lab_new, run_lab_check, run_lab_grade, run_lab_package;

// main.c: the path of `experiment-viewer`, or a message that says how to get it.
bool find_viewer(const char *called_as, phrase *path, failure *error);

// Repeats the notes of a result, which may be NULL, on standard error.
void print_notes(const cJSON *result);

#endif
