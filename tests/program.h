// The built program, as a user's shell runs it in the scratch folder.
#ifndef TESTS_PROGRAM_H
#define TESTS_PROGRAM_H

#include "results.h"

typedef struct {
    int status;
    const char *output, *errors;
} outcome;

outcome experiment(const char *arguments);
const cJSON *document_of(const char *arguments);              // it must succeed
void assert_refused(const char *arguments, const char *part); // with this in its message

const char *contents(const char *path);

#endif
