#include "support.h"

#include "io/paths.h"
#include "io/system.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.12g, not %.12g +- %g\n", expression, actual, expected, tolerance);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text == NULL || strstr(text, part) == NULL) {
        print_error("\"%s\" is not in \"%.500s\"\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

static test_path join(const char *folder, const char *name) {
    test_path path;
    int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    assert_in_range(length, 1, sizeof path.text - 1);
    return path;
}

static char *scratch_folder;

static void remove_scratch_folder(void) {
    remove_tree(scratch_folder);
    free(scratch_folder);
}

test_path scratch_path(const char *name) {
    if (scratch_folder == NULL) {
        scratch_folder = make_temporary_folder(&(failure){0});
        assert_non_null(scratch_folder);
        for (char *at = scratch_folder; *at != '\0'; at++) {
            *at = (char)(is_separator(*at) ? '/' : *at); // fit to stand in JSON
        }
        atexit(remove_scratch_folder);
    }
    return join(scratch_folder, name);
}

test_path write_scratch_bytes(const char *name, const void *bytes, size_t size) {
    test_path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

test_path write_scratch_text(const char *name, const char *text) {
    return write_scratch_bytes(name, text, strlen(text));
}

test_path data_path(const char *name) {
    const char *folder = getenv("ICPLAB_DATA");
    if (folder == NULL || folder[0] == '\0') {
        skip();
    }
    return join(folder, name);
}

void skip_under_qemu(void) {
    const char *emulator = getenv("EMULATOR");
    if (emulator != NULL && strstr(emulator, "qemu") != NULL) {
        skip();
    }
}
