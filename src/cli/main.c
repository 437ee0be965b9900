// experiment: reads the command line, runs one command and prints its JSON document.
#include "cli/commands.h"
#include "io/io.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const command commands[] = {
    {"icp", "Registers two clouds, or runs a case, and says whether to trust the pose.",
     "  experiment icp case=good_init init.rotation_deg=60\n"
     "  experiment icp source=a.ply target=b.ply\n"
     "  experiment icp source=a.csv target=b.csv method=gicp threshold=1 \\\n"
     "      init='{\"rotation_deg\":18,\"translation\":[0.35,-0.25]}'\n"
     "A pose is such an object (in 3D with [roll, pitch, yaw]), a homogeneous\n"
     "matrix as a list of rows, or the path of a text file with one.\n",
     icp_parameters, run_icp},
    {"cases", "Lists the canned cases, each with its lesson and remedy.",
     "  experiment cases\n  experiment cases case=outliers --output my_case.json\n",
     cases_parameters, run_cases},
    {"inspect", "Counts and measures the points in a file.", "  experiment inspect file=scan.ply\n",
     inspect_parameters, run_inspect},
    {0},
};

enum { MAX_ASSIGNMENTS = 256 };

typedef struct {
    const char *parameters, *output;
    const char *assignments[MAX_ASSIGNMENTS];
    size_t assignment_count;
    bool help, markdown;
} options;

// cJSON drops a value silently when it gets no memory. A result with holes must never be printed.
static void *allocate_or_exit(size_t size) {
    void *memory = malloc(size);
    if (memory == NULL) {
        fputs("experiment: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static bool set_once(const char **option, const char *name, failure *error) {
    if (*option != NULL) {
        return REFUSE(error, "duplicate option %s", name);
    }
    *option = optarg;
    return true;
}

static bool refuse_option(const char *typed, const command *chosen, failure *error) {
    const char *name = typed + strspn(typed, "-");
    if (find_field(chosen->parameters, name) != NULL) {
        return REFUSE(error, "unknown option \"%s\"; write it as %s=VALUE", typed, name);
    }
    return refuse_unknown("option", typed, "--parameters --output --help", error);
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
    case 1: // not an option
        if (given->assignment_count == MAX_ASSIGNMENTS) {
            return REFUSE(error, "more than %d arguments", MAX_ASSIGNMENTS);
        }
        given->assignments[given->assignment_count++] = optarg;
        return true;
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
        good = json_read_object(text + 1, object, error) &&
               (given->output == NULL || !same_file(text + 1, given->output) ||
                REFUSE(error, "%s is also the --output, and is not overwritten", text + 1));
    } else if (text != NULL && strcmp(text, "-") == 0) {
        good = json_read_object(text, object, error);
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

static bool write_document(cJSON *document, const char *path, failure *error) {
    output_file file = {.stream = stdout};
    char *text = json_print(document);
    bool good = (text != NULL || FAIL(error, "the result is too large to print")) &&
                (path == NULL || output_open(path, &file, error));
    if (good) {
        fputs(text, file.stream);
        fputc('\n', file.stream);
    }
    cJSON_free(text);
    return good && (path == NULL || output_commit(&file, error));
}

static bool run_command(int count, char **arguments, const command *chosen, failure *error) {
    options given = {0};
    if (!read_options(count, arguments, chosen, &given, error)) {
        return false;
    }
    if (given.help) {
        given.markdown ? print_markdown_table(chosen->parameters) : print_help(chosen);
        return true;
    }
    cJSON *object = NULL;
    cJSON *document = NULL;
    bool good = read_parameters(&given, &object, error) &&
                chosen->run(&(request){object, given.assignments, given.assignment_count},
                            given.output, &document, error) &&
                write_document(document, given.output, error);
    cJSON_Delete(object);
    cJSON_Delete(document);
    return good;
}

static bool run(int count, char **arguments, failure *error) {
    phrase names = {""};
    for (const command *known = commands; known->name != NULL; known++) {
        if (count > 1 && strcmp(arguments[1], known->name) == 0) {
            return run_command(count - 1, arguments + 1, known, error);
        }
        append(&names, " %s", known->name);
    }
    if (count < 2) {
        return REFUSE(error, "name a command: %s. See experiment --help",
                      list_of_choices(names.text).text);
    }
    if (strcmp(arguments[1], "--version") == 0) {
        printf("ICP Lab %s (%s kernels)\n", ICP_VERSION, icp_instruction_set());
    } else if (word_index("--help -h help", arguments[1]) >= 0) {
        print_overview(commands);
    } else {
        return refuse_unknown("command", arguments[1], names.text, error);
    }
    return true;
}

int main(int count, char **arguments) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate_or_exit, free});
    failure error;
    if (run(count, arguments, &error) && ((fflush(stdout) == 0 && !ferror(stdout)) ||
                                          FAIL(&error, "cannot write to standard output"))) {
        return EXIT_SUCCESS;
    }
    fprintf(stderr, "experiment: %s\n", error.message);
    return error.bad_input ? 2 : EXIT_FAILURE;
}
