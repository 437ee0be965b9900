// How each language is built and started.
#include "grade/conversation.h"
#include "io/io.h"

#include <string.h>

enum { BUILD_SECONDS = 30 };

static bool reports_error(const char *line) {
    return strstr(line, "error:") || strstr(line, "undefined reference") ||
           strstr(line, "multiple definition");
}

// Returns whether the command succeeded. Errors are put first, each with the indented lines that
// follow it, since there is room for a few lines only.
static bool run_to_end(const workspace *place, const char *command, phrase *printed) {
    confined child;
    failure error;
    *printed = (phrase){""};
    if (!confined_start(&child, command, place->folder, BUILD_SECONDS, &error)) {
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

// The first python3 on the PATH is often not the one that has NumPy.
bool find_python(workspace *place, failure *error) {
    static const char search[] =
        "IFS=:; for python in \"$ICPLAB_PYTHON\" $(printf '%s/python3:' $PATH) /usr/bin/python3; "
        "do "
        "\"$python\" -I -c 'import sys; sys.exit(sys.version_info < (3, 9))' 2> /dev/null && "
        "(cd /; \"$python\" -c 'import numpy') 2> /dev/null && echo \"$python\" && exit; done; "
        "exit 1";
    bool found =
        run_to_end(place, search, &place->python) && strchr(place->python.text, '\'') == NULL;
    place->python.text[strcspn(place->python.text, "\n")] = '\0';
    return found || FAIL(error, "found no Python 3.9 or later with NumPy. Install it (Debian: "
                                "python3-numpy), or name it in ICPLAB_PYTHON");
}

bool prepare_stage(const workspace *place, const stage *asked, earlier_stages earlier,
                   phrase *command, phrase *problem) {
    phrase build = phrase_of("[ ! -f build.sh ] || exec sh build.sh %s", asked->name);
    *command = phrase_of("exec sh run.sh %s", asked->name);
    if (strcmp(place->language, "python") == 0) {
        *command = phrase_of("exec '%s' -u support/harness.py", place->python.text);
        return true;
    }
    if (strcmp(place->language, "c") == 0) {
        phrase program = phrase_of("build/%s%s", earlier == OWN_STAGES ? "own_" : "", asked->name);
        build = phrase_of("exec make -s %s", program.text);
        *command = phrase_of("exec %s", program.text);
    }
    phrase printed;
    bool built = run_to_end(place, build.text, &printed);
    *problem = built ? (phrase){""} : phrase_of("It does not compile:\n%s", printed.text);
    return built;
}
