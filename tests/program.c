#include "program.h"

#include <stdlib.h>
#include <sys/wait.h>

const char *contents(const char *path) {
    char *text = NULL;
    failure error;
    assert_true(read_text(path, 1 << 24, &text, &error));
    release_at_exit(text, free);
    return text;
}

outcome experiment(const char *arguments) {
    const char *program = getenv("ICPLAB_PROGRAM");
    assert_non_null(program);
    phrase command = {""};
    append(&command, "cd '%s' && { '%s' %s; } > output 2> errors", scratch_path("").text, program,
           arguments);
    int status = system(command.text);
    assert_true(WIFEXITED(status));
    return (outcome){WEXITSTATUS(status), contents(scratch_path("output").text),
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
