// The commands, and the command line that `experiment` and `experiment-viewer` share.
#ifndef COMMAND_COMMAND_H
#define COMMAND_COMMAND_H

#include "run/parameters.h"

#define PURPOSE "shows why point-cloud registration fails, and what fixes it"
#define ARGUMENTS "[--parameters JSON | @FILE | -] [key=value ...] [--output FILE]"

// Words are in the order of the viewer's enumerations.
#define PHASE_WORDS "match reject move"
#define LAYER_WORDS "target source truth pairs free classes normals gate start lesson ceiling"
#define USUAL_LAYERS "target,source,truth,pairs,free,classes,lesson"
#define BASIN_WORDS "angle_x angle_y x_y"
#define MEASURE_WORDS                                                                              \
    "rmse coverage rotation_error_deg translation_error iterations pairs objective "               \
    "condition_number alpha"

typedef enum {
    ICP,
    CASES,
    INSPECT,
    SWEEP,
    VIEW,
    PLOT,
    REPRODUCE,
    SIMULATE,
    ODOMETRY,
    EVALUATE,
    LAB_LIST,
    LAB_NEW,
    LAB_CHECK,
    LAB_GRADE,
    LAB_PACKAGE,
    COMMANDS
} command_name;

typedef struct {
    const char *name, *summary, *examples;
    const field *parameters;
    bool extends_icp; // it takes the parameters of `icp` too
    bool extends_odometry;
} command;

extern const command commands[COMMANDS];

typedef struct {
    request asked;
    const field *table;  // the command's own parameters
    const char *output;  // where the answer will go, or NULL; refused if it is also an input
    const char *program; // as it was called
    char **arguments;    // the whole command line
} invocation;

typedef struct {
    cJSON *document;
    const cJSON *table; // a list within the document, to be written as CSV in its place; or NULL
    bool failed;        // the program exits with 1 after writing it
} answer;

typedef bool command_function(const invocation *call, answer *reply, failure *error);

typedef struct {
    command_function *functions[COMMANDS];
    bool (*hand_over)(char **arguments, failure *error); // for a command without a function
} program;

// options.c: returns the exit status.
int run_program(int count, char **arguments, const program *self);
// For a command that does not extend `icp`. The caller deletes `*parameters` either way.
bool read_own_parameters(const invocation *call, cJSON **parameters, failure *error);

// commands.c
bool check_figure_name(const char *path, bool may_be_animated, failure *error);

// help.c
void print_overview(void);
phrase explain_field(const field *entry);
void print_help(const command *chosen);
void print_markdown_table(const field *table);

// manual.c, completion.c
void print_manual_page(void);
void print_bash_completion(void);

#endif
