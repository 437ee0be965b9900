#include "program.h"

#include <stdlib.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

const char *contents(const char *path) {
    char *text = NULL;
    failure error;
    assert_true(read_text(path, 1 << 24, &text, &error));
    release_at_exit(text, free);
    return text;
}

static int status_of(const char *command) {
#ifdef _WIN32
    skip(); // its shell reads another language
    return command == NULL;
#else
    int status = system(command);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
#endif
}

outcome experiment(const char *arguments) {
    const char *program = getenv("ICPLAB_PROGRAM");
    assert_non_null(program);
    phrase command = {""};
    append(&command, "cd '%s' && { '%s' %s; } > output 2> errors", scratch_path("").text, program,
           arguments);
    return (outcome){status_of(command.text), contents(scratch_path("output").text),
                     contents(scratch_path("errors").text)};
}

const cJSON *document_of(const char *arguments) {
    outcome ran = experiment(arguments);
    if (ran.status != 0) {
        fail_msg("%s", ran.errors);
    }
    cJSON *document = cJSON_ParseWithOpts(ran.output, NULL, true);
    assert_non_null(document);
    return kept_until_exit(document);
}

void assert_refused(const char *arguments, const char *part) {
    outcome ran = experiment(arguments);
    assert_contains(ran.errors, part);
    assert_int_equal(ran.status, 2);
    assert_string_equal(ran.output, "");
}
