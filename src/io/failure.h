// How everything above the core reports an error: return false and leave one message behind.
#ifndef IO_FAILURE_H
#define IO_FAILURE_H

#include <stdbool.h>

typedef struct {
    bool bad_input; // the user can mend it (exit 2), unlike a full disk or memory (exit 1)
    char message[1024];
} failure;

void failure_set(failure *error, bool bad_input, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Puts "context: " in front of the message, such as the file or the key that it came from.
void failure_add_context(failure *error, const char *context);

// Macros, so that compilers and analysers see that `return REFUSE(...)` returns false.
#define REFUSE(error, ...) (failure_set(error, true, __VA_ARGS__), false)
#define FAIL(error, ...) (failure_set(error, false, __VA_ARGS__), false)
#define OUT_OF_MEMORY(error) FAIL(error, "out of memory")

#endif
