// --help, from the tables of commands and parameters.
#include "command/command.h"

#include <stdio.h>
#include <string.h>

void print_overview(void) {
    printf("ICP Lab " PURPOSE ".\n\n"
           "usage: experiment COMMAND " ARGUMENTS "\n"
           "       experiment COMMAND --help\n"
           "       experiment --version\n\ncommands:\n");
    for (int i = 0; i < COMMANDS; i++) {
        printf("  %-13s%s\n", commands[i].name, commands[i].summary);
    }
    printf("\nStart with: experiment icp case=good_init\n");
}

static phrase values_of(const field *entry) {
    phrase text = describe_field(entry);
    if (entry->unit != NULL) {
        append(&text, " (%s)", entry->unit);
    }
    return text;
}

phrase explain_field(const field *entry) {
    return phrase_of("%s Takes %s.", entry->help, values_of(entry).text);
}

static void print_wrapped(const char *text) {
    enum { WIDTH = 72 };
    while (*text != '\0') {
        size_t size = strlen(text);
        for (size_t i = 0; strlen(text) > WIDTH && i <= WIDTH; i++) {
            size = text[i] == ' ' ? i : size;
        }
        printf("      %.*s\n", (int)size, text);
        text += size + (text[size] == ' ');
    }
}

void print_help(const command *chosen) {
    printf("usage: experiment %s " ARGUMENTS "\n\n%s\n\nexamples:\n%s\nparameters:\n", chosen->name,
           chosen->summary, chosen->examples);
    for (const field *entry = chosen->parameters; entry->name != NULL; entry++) {
        printf("  %s%s%s\n", entry->name, entry->fallback ? " = " : "",
               entry->fallback ? entry->fallback : "");
        print_wrapped(explain_field(entry).text);
    }
    if (chosen->extends_icp) {
        printf("  and those of `experiment icp --help`\n");
    }
    if (chosen->extends_odometry) {
        printf("  or, for a sequence, those of `experiment odometry --help`\n");
    }
}

void print_markdown_table(const field *table) {
    printf("| Parameter | Default | Takes | Meaning |\n|---|---|---|---|\n");
    for (; table->name != NULL; table++) {
        printf("| `%s` | %s | %s | %s |\n", table->name,
               table->fallback ? table->fallback : "unset", values_of(table).text, table->help);
    }
}
