// The bytes of a file in memory.
#ifndef IO_INPUT_H
#define IO_INPUT_H

#include "io/text.h"

typedef struct {
    span bytes;
    char *copy; // what holds the bytes if the file could not be mapped, as with a pipe
} input_file;

// The message leaves out the path, which the caller adds to these and to its own failures.
bool input_open(const char *path, input_file *file, failure *error);
void input_close(input_file *file);

#endif
