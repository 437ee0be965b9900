// Reads the command line, runs one command and prints its answer.
#include "command/command.h"
#include "io/io.h"
#include "io/system.h"
#include "run/csv.h"
#include "run/registration.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *parameters, *output;
    phrase experiment;
    const char *assignments[MAX_ASSIGNMENTS];
    size_t assignment_count;
    bool help, markdown;
} options;

static bool set_once(const char **option, const char *name, failure *error) {
    if (*option != NULL) {
        return REFUSE(error, "duplicate option %s", name);
    }
    *option = optarg;
    return true;
}

static bool refuse_option(const char *typed, const command *chosen, failure *error) {
    const char *name = typed + strspn(typed, "-");
    if (find_field(chosen->parameters, name) != NULL ||
        (chosen->extends_icp && find_field(icp_parameters, name) != NULL) ||
        (chosen->extends_odometry && find_field(odometry_parameters, name) != NULL)) {
        return REFUSE(error, "unknown option \"%s\"; write it as %s=VALUE", typed, name);
    }
    return refuse_unknown("option", typed, "--parameters --output --help", error);
}

static bool add_assignment(options *given, const char *assignment, failure *error) {
    if (given->assignment_count == MAX_ASSIGNMENTS) {
        return REFUSE(error, "more than %d arguments", MAX_ASSIGNMENTS);
    }
    given->assignments[given->assignment_count++] = assignment;
    return true;
}

static bool take_option(int letter, const char *typed, const command *chosen, options *given,
                        failure *error) {
    switch (letter) {
    case 'p':
        return set_once(&given->parameters, "--parameters", error);
    case 'o':
        return set_once(&given->output, "--output", error);
    case 'h':
        given->help = true;
        given->markdown = optarg != NULL && strcmp(optarg, "markdown") == 0;
        return true;
    case 'e':
        given->experiment = phrase_of("experiment=%s", optarg);
        return add_assignment(given, given->experiment.text, error);
    case 1: // not an option
        return add_assignment(given, optarg, error);
    case ':':
        return REFUSE(error, "%s needs a value", typed);
    default:
        return refuse_option(typed, chosen, error);
    }
}

static bool read_options(int count, char **arguments, const command *chosen, options *given,
                         failure *error) {
    static const struct option known[] = {{"parameters", required_argument, NULL, 'p'},
                                          {"output", required_argument, NULL, 'o'},
                                          {"experiment", required_argument, NULL, 'e'},
                                          {"help", optional_argument, NULL, 'h'},
                                          {0}};
    for (int at = 1, letter = 0; (letter = getopt_long(count, arguments, "-:h", known, NULL)) != -1;
         at = optind) {
        if (!take_option(letter, arguments[at], chosen, given, error)) {
            return false;
        }
    }
    return optind == count || REFUSE(error, "unexpected \"%s\" after --", arguments[optind]);
}

static bool read_parameters(const options *given, cJSON **object, failure *error) {
    const char *text = given->parameters;
    bool good = true;
    if (text != NULL && text[0] == '@') {
        good = json_read_object(text + 1, JSON_SIZE_LIMIT, object, error) &&
               (given->output == NULL || !same_file(text + 1, given->output) ||
                REFUSE(error, "%s is also the --output, and is not overwritten", text + 1));
    } else if (text != NULL && strcmp(text, "-") == 0) {
        good = json_read_object(text, JSON_SIZE_LIMIT, object, error) &&
               (given->output == NULL || kind_of_path(given->output) != PATH_FILE ||
                !same_file("/dev/stdin", given->output) ||
                REFUSE(error, "standard input is also the --output, and is not overwritten"));
    } else if (text != NULL && file_exists(text)) {
        good = REFUSE(error, "to read a file, write @%s", text);
    } else if (text != NULL) {
        good = json_parse_object(text, object, error);
    }
    if (!good) {
        failure_add_context(error, "--parameters");
    }
    return good;
}

static bool write_answer(const answer *given, const char *path, failure *error) {
    if (path != NULL) {
        return given->table ? write_csv_file(given->table, path, error)
                            : json_write_file(given->document, path, error);
    }
    if (given->table != NULL) {
        write_csv(stdout, given->table);
        return true;
    }
    return json_write(given->document, stdout, error);
}

static bool check_output_name(const char *path, failure *error) {
    failure ignored;
    if (path != NULL && (check_figure_name(path, true, &ignored) || has_extension(path, ".ply") ||
                         has_extension(path, ".pcd"))) {
        return REFUSE(error, "--output takes the JSON; a figure is written by export=FILE, and a "
                             "cloud by aligned=FILE");
    }
    return path == NULL || check_writable(path, error);
}

static bool run_command(int count, char **arguments, const command *chosen, const program *self,
                        bool *failed, failure *error) {
    options given = {0};
    int words = strchr(chosen->name, ' ') ? 2 : 1;
    if (!read_options(count - words, arguments + words, chosen, &given, error)) {
        return false;
    }
    if (given.help) {
        given.markdown ? print_markdown_table(chosen->parameters) : print_help(chosen);
        return true;
    }
    command_function *function = self->functions[chosen - commands];
    if (function == NULL) {
        return self->hand_over(arguments, error);
    }
    cJSON *object = NULL;
    answer given_back = {0};
    bool good = read_parameters(&given, &object, error) && check_output_name(given.output, error) &&
                function(&(invocation){{object, given.assignments, given.assignment_count},
                                       chosen->parameters,
                                       given.output,
                                       arguments[0],
                                       arguments},
                         &given_back, error) &&
                write_answer(&given_back, given.output, error);
    *failed = given_back.failed;
    cJSON_Delete(object);
    cJSON_Delete(given_back.document);
    return good;
}

// Lists the first words of the commands, or the second words of those that begin with `first`.
static phrase command_words(const char *first) {
    phrase words = {""};
    for (const command *known = commands; known < commands + COMMANDS; known++) {
        phrase word = word_at(known->name, first != NULL);
        if ((first == NULL || word_index(known->name, first) == 0) && word.text[0] &&
            word_index(words.text, word.text) < 0) {
            append(&words, " %s", word.text);
        }
    }
    return words;
}

static bool run(int count, char **arguments, const program *self, bool *failed, failure *error) {
    phrase names = command_words(NULL);
    const char *second = count > 2 ? arguments[2] : "";
    for (const command *known = commands; count > 1 && known < commands + COMMANDS; known++) {
        if (strcmp(strchr(known->name, ' ') ? phrase_of("%s %s", arguments[1], second).text
                                            : arguments[1],
                   known->name) == 0) {
            return run_command(count, arguments, known, self, failed, error);
        }
    }
    if (count < 2) {
        return REFUSE(error, "name a command: %s. See experiment --help",
                      list_of_choices(names.text).text);
    }
    if (strcmp(arguments[1], "--version") == 0) {
        printf("ICP Lab %s (%s kernels)\n", ICP_VERSION, icp_instruction_set());
    } else if (strcmp(arguments[1], "--help=man") == 0) {
        print_manual_page();
    } else if (strcmp(arguments[1], "--help=bash") == 0) {
        print_bash_completion();
    } else if (word_index("--help -h help",
                          word_index(names.text, arguments[1]) < 0 ? arguments[1] : second) >= 0) {
        print_overview();
    } else if (word_index(names.text, arguments[1]) >= 0) {
        return refuse_unknown(phrase_of("%s command", arguments[1]).text, second,
                              command_words(arguments[1]).text, error);
    } else {
        return refuse_unknown("command", arguments[1], names.text, error);
    }
    return true;
}

// cJSON drops a value silently when it gets no memory. A result with holes must never be printed.
static void *allocate_for_json(size_t size) {
    return allocate(size, 1);
}

int run_program(int count, char **arguments, const program *self) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, free});
    failure error;
    discard_outputs_on_interrupt();
    prepare_heap();
    bool failed = false;
    if (run(count, arguments, self, &failed, &error) &&
        ((fflush(stdout) == 0 && !ferror(stdout)) ||
         FAIL(&error, "cannot write to standard output"))) {
        return failed ? EXIT_FAILURE : EXIT_SUCCESS;
    }
    fprintf(stderr, "experiment: %s\n", error.message);
    return error.bad_input ? 2 : EXIT_FAILURE;
}

bool read_own_parameters(const invocation *call, cJSON **parameters, failure *error) {
    *parameters = default_parameters(call->table);
    return apply_request(&call->asked, call->table, *parameters, error) &&
           check_not_an_input(call->output, *parameters, call->table, error);
}
