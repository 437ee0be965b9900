// The commands of `experiment`. Each turns a request into one JSON document.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "run/parameters.h"

// `output` is where the document will go, or NULL: a command refuses it if it is an input.
typedef bool command_function(const request *asked, const char *output, cJSON **document,
                              failure *error);

typedef struct {
    const char *name; // NULL ends a table
    const char *summary, *examples;
    const field *parameters;
    command_function *run;
} command;

command_function run_icp, run_cases, run_inspect;

// help.c
void print_overview(const command *commands);
void print_help(const command *chosen);
void print_markdown_table(const field *table);

#endif
