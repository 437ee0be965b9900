// What tests.c needs: cmocka, and a comparison that NaN cannot pass.
#ifndef TESTING_H
#define TESTING_H

#include "stages.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_near(actual, expected)                                                              \
    do {                                                                                           \
        double found = (actual);                                                                   \
        if (!(fabs(found - (expected)) <= 1e-6)) {                                                 \
            fail_msg("%s is %g, not %g", #actual, found, (double)(expected));                      \
        }                                                                                          \
    } while (0)

#define CLOUD(...)                                                                                 \
    ((cloud){(vector[]){__VA_ARGS__}, sizeof((vector[]){__VA_ARGS__}) / sizeof(vector)})
#define NUMBERS(...)                                                                               \
    ((numbers){(double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)})
#define INDICES(...) ((indices){(int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int)})

// A test of a stage that you have not begun is skipped.
void not_written(void) { // NOLINT(misc-definitions-in-headers): only tests.c includes this
    skip();
    abort();
}

#endif
