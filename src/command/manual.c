// The manual page, from the tables of commands and parameters.
#include "command/command.h"

#include <stdio.h>
#include <string.h>

// Escaped for roff, so that a command can be copied from the page as it stands.
static void print_text(const char *text) {
    static const char special[] = "\\-'`";
    static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga"};
    for (const char *at = text; *at != '\0'; at++) {
        const char *found = strchr(special, *at);
        if (*at == '.' && (at == text || at[-1] == '\n')) {
            printf("\\&");
        }
        found ? printf("%s", escapes[found - special]) : putchar(*at);
    }
}

static void print_line(const char *before, const char *text) {
    printf("%s", before);
    print_text(text);
    printf("\n");
}

static void print_entry(const char *name, const char *fallback, const char *text) {
    printf(".TP\n\\fB");
    print_text(name);
    print_line(fallback ? "\\fR = " : "\\fR", fallback ? fallback : "");
    print_line("", text);
}

static void print_command(const command *chosen) {
    printf(".SS %s\n", chosen->name);
    print_line("", chosen->summary);
    if (chosen->extends_icp) {
        printf("It also takes the parameters of \\fBicp\\fR.\n");
    }
    if (chosen->extends_odometry) {
        printf("For a sequence it takes those of \\fBodometry\\fR.\n");
    }
    printf(".PP\n.nf\n");
    print_text(chosen->examples);
    printf(".fi\n");
    for (const field *entry = chosen->parameters; entry->name != NULL; entry++) {
        print_entry(entry->name, entry->fallback, explain_field(entry).text);
    }
}

void print_manual_page(void) {
    printf(".TH EXPERIMENT 1 \"\" \"ICP Lab %s\"\n.nh\n.ad l\n", ICP_VERSION);
    printf(".SH NAME\nexperiment, experiment\\-viewer \\- " PURPOSE "\n");
    print_line(".SH SYNOPSIS\n.B experiment\n", "COMMAND " ARGUMENTS);
    print_line(".SH DESCRIPTION\n",
               "Each command prints one JSON document. Whatever draws is handed over to "
               "experiment-viewer. Below, each parameter is followed by its default.");
    printf(".SH OPTIONS\n");
    print_entry("--parameters JSON", NULL,
                "An object of parameters. @FILE reads it from a file, "
                "and - from standard input.");
    print_entry("key=value", NULL, "Sets one parameter. Dots in the key reach into objects.");
    print_entry("--output FILE", NULL, "Writes the result there.");
    print_entry("--help", NULL,
                "Explains the program or a command. --help=man prints this page, "
                "and --help=bash the completion for bash.");
    print_entry("--version", NULL, "Prints the version and the instruction set in use.");
    printf(".SH COMMANDS\n");
    for (int i = 0; i < COMMANDS; i++) {
        print_command(&commands[i]);
    }
    printf(".SH ENVIRONMENT\n");
    print_entry("ICPLAB_HOME", NULL, "Another folder that holds labs/.");
    print_entry("ICPLAB_PYTHON", NULL, "The Python that runs a lab's code.");
    print_entry("ICPLAB_INSTRUCTIONS", NULL, "avx2 or baseline chooses narrower vector kernels.");
    printf(".SH EXIT STATUS\n0 on success, 2 for bad input, and 1 for any other failure.\n"
           ".SH SEE ALSO\nThe manual in share/doc/icplab, under the prefix of the installation.\n");
}
