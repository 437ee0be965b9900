// How each language is built and started.
#include "grade/conversation.h"
#include "io/io.h"

#include <stdlib.h>
#include <string.h>

enum { BUILD_SECONDS = 30 };

static bool reports_error(const char *line) {
    return strstr(line, "error:") || strstr(line, "undefined reference") ||
           strstr(line, "multiple definition") || strstr(line, "Undefined symbols") ||
           strstr(line, "duplicate symbol");
}

// Returns whether the command succeeded. Errors are put first, each with the indented lines that
// follow it, since there is room for a few lines only.
static bool run_to_end(const char *const *arguments, const char *folder, phrase *printed) {
    confined child;
    failure error;
    *printed = (phrase){""};
    if (!confined_start(&child, arguments, folder, BUILD_SECONDS, &error)) {
        append_plain(printed, error.message);
        return false;
    }
    phrase rest = {""};
    bool in_error = false;
    for (const char *line = confined_read_line(&child); line != NULL;
         line = confined_read_line(&child)) {
        in_error = line[0] == ' ' ? in_error : reports_error(line);
        append_plain(in_error ? printed : &rest, line);
    }
    append_plain(printed, rest.text);
    append_plain(printed, child.timed_out ? "It took too long." : "");
    return confined_stop(&child) == 0;
}

// Not in the student's folder, where a file may be called numpy.py.
static bool try_python(workspace *place, phrase path) {
    static const char probe[] = "import sys, numpy; sys.exit(sys.version_info < (3, 9))";
    phrase printed;
    place->python = path;
    return run_to_end((const char *[]){path.text, "-c", probe, NULL}, "/", &printed);
}

// The first Python on the PATH is often not the one that has NumPy.
bool find_python(workspace *place, failure *error) {
    const char *named = getenv("ICPLAB_PYTHON");
    const char *folders = getenv("PATH");
    bool found = named != NULL && try_python(place, phrase_of("%s", named));
    for (const char *rest = folders ? folders : ""; !found && *rest != '\0';) {
        int size = (int)strcspn(rest, conventions.list_separator);
        phrase path = phrase_of("%.*s/%s", size, rest, conventions.python);
        found = is_absolute(rest) && file_exists(path.text) && try_python(place, path);
        rest += size + (rest[size] != '\0');
    }
    return found || try_python(place, phrase_of("/usr/bin/python3")) ||
           FAIL(error, "found no Python 3.9 or later with NumPy. Install it (Debian: "
                       "python3-numpy), or name it in ICPLAB_PYTHON");
}

static bool build(const workspace *place, const char *const *arguments, phrase *problem) {
    phrase printed;
    bool built = run_to_end(arguments, place->folder, &printed);
    *problem = built ? (phrase){""} : phrase_of("It does not compile:\n%s", printed.text);
    return built;
}

static bool start(conversation *talk, const char *const *arguments) {
    failure error;
    bool started =
        confined_start(&talk->child, arguments, talk->place->folder, talk->place->seconds, &error);
    talk->problem = phrase_of("%s", started ? "" : error.message);
    return started;
}

bool start_stage(conversation *talk) {
    const workspace *place = talk->place;
    const char *name = talk->stage->name;
    if (strcmp(place->language, "python") == 0) {
        return start(talk, (const char *[]){place->python.text, "-u", "support/harness.py", NULL});
    }
    if (strcmp(place->language, "c") == 0) {
        phrase program = phrase_of("build/%s%s", talk->earlier == OWN_STAGES ? "own_" : "", name);
        return build(place, (const char *[]){"make", "-s", program.text, NULL}, &talk->problem) &&
               start(talk, (const char *[]){program.text, NULL});
    }
    return (kind_of_path(phrase_of("%s/build.sh", place->folder).text) != PATH_FILE ||
            build(place, (const char *[]){"sh", "build.sh", name, NULL}, &talk->problem)) &&
           start(talk, (const char *[]){"sh", "run.sh", name, NULL});
}
