// Other programs. With system.c, process.c is all that a port to another system changes.
#ifndef IO_PROCESS_H
#define IO_PROCESS_H

#include "io/failure.h"

// This program's own path, for the caller to free; or NULL.
char *own_program(const char *called_as);

// The path of the program `name` in this program's own folder, for the caller to free; or NULL.
char *program_beside(const char *called_as, const char *name);

// Replaces this process, and so returns only on failure.
bool become_program(const char *path, char *const *arguments, failure *error);

// Runs arguments[0] with `input` as its standard input, and drops its standard output.
// Returns its exit status, or -1 if it could not run or was killed.
int run_with_input(const char *const *arguments, const char *input);

#endif
