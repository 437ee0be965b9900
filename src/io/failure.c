#include "io/failure.h"

#include <stdarg.h>
#include <stdio.h>

void failure_set(failure *error, bool bad_input, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->bad_input = bad_input;
}

void failure_add_context(failure *error, const char *context) {
    failure inner = *error;
    failure_set(error, inner.bad_input, "%.300s: %s", context, inner.message);
}
