// Completion for bash, from the tables of commands and parameters.
#include "command/command.h"
#include "run/canned_cases.h"

#include <stdio.h>
#include <string.h>

// Where this offers nothing, bash completes the names of files.
static const char completer[] =
    "_experiment() {\n"
    "    local line=${COMP_LINE:0:COMP_POINT} choices before\n"
    "    local word=${line##* } command\n"
    "    read -ra before <<< \"${line% *}\"\n"
    "    command=${before[1]-}\n"
    "    [[ $command != lab ]] || command=\"lab ${before[2]-}\"\n"
    "    if [[ $command == '' || $command == 'lab ' ]]; then\n"
    "        choices=$(_experiment_commands | sed -n \"s/^$command\\([a-z]*\\).*/\\1/p\")\n"
    "    elif [[ $word == -* ]]; then\n"
    "        choices='--parameters --output --help'\n"
    "    elif [[ $word == lab=* ]]; then\n"
    "        choices=$(\"$1\" lab list 2> /dev/null | awk -F '\"' '$2 == \"name\" { print $4 }')\n"
    "    elif [[ $word == *=* ]]; then\n"
    "        choices=$(_experiment_keys \"$command\" | sed -n \"s/^${word%%[^a-z_]*}= //p\")\n"
    "    elif [[ ${before[${#before[@]} - 1]} != --* ]]; then\n"
    "        choices=$(_experiment_keys \"$command\" | cut -d ' ' -f 1)\n"
    "        compopt -o nospace 2> /dev/null\n"
    "    fi\n"
    "    read -rd '' -a COMPREPLY <<< \"$(compgen -W \"${choices-}\" -- \"${word#*=}\")\"\n"
    "    return 0\n"
    "}\n"
    "complete -o default -F _experiment experiment\n";

static void print_case_names(const canned_case *cases) {
    for (; cases->name != NULL; cases++) {
        printf(" %s", cases->name);
    }
}

// A line for each key, with the values that can be listed.
static void print_keys(const field *table) {
    for (const field *entry = table; entry->name != NULL; entry++) {
        printf("%s= %s%s", entry->name, entry->words ? entry->words : "",
               entry->kinds & BOOLEAN ? " true false" : "");
        bool is_case = strcmp(entry->name, "case") == 0;
        if (is_case && table != odometry_parameters && table != simulate_parameters) {
            print_case_names(canned_cases);
        }
        if (is_case && table != icp_parameters) {
            print_case_names(canned_sequences);
        }
        printf("\n");
    }
}

void print_bash_completion(void) {
    printf("# Made by experiment --help=bash.\n_experiment_commands() {\n");
    for (int i = 0; i < COMMANDS; i++) {
        printf("    echo %s\n", commands[i].name);
    }
    printf("}\n_experiment_keys() {\n    case $1 in\n");
    for (const command *known = commands; known < commands + COMMANDS; known++) {
        printf("    '%s') printf %%s '", known->name);
        print_keys(known->parameters);
        printf("'%s%s ;;\n", known->extends_icp ? "; _experiment_keys icp" : "",
               known->extends_odometry ? "; _experiment_keys odometry" : "");
    }
    printf("    esac\n}\n%s", completer);
}
