// What every test program shares.
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#ifdef _WIN32
#define setenv(name, value, overwrite) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")
#endif

// Fails on NaN, which cmocka's own float assertion lets pass.
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

typedef struct {
    char text[512];
} test_path;

// A path inside a folder of this test program's own, which is removed at exit.
test_path scratch_path(const char *name);
test_path write_scratch_bytes(const char *name, const void *bytes, size_t size);
test_path write_scratch_text(const char *name, const char *text);

// A path inside the folder of real scans, $ICPLAB_DATA. Skips the test if that is not set.
test_path data_path(const char *name);

void skip_under_qemu(void);

#endif
