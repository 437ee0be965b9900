// What system.h and sandbox.h promise on every system. This program is its own child process.
#include "support.h"

#include "io/confined.h"
#include "io/folders.h"
#include "io/io.h"

#include <stdlib.h>
#include <string.h>

static char *self;
static failure error;

static const char *const AWKWARD[] = {"", "two words", "{\"a\":\"b\\\"\"}", "C:\\folder\\",
                                      "Jörg 李"};
enum { AWKWARD_COUNT = sizeof AWKWARD / sizeof *AWKWARD };

static void assert_holds(const char *path, const char *expected) {
    char *text = NULL;
    assert_true(read_text(path, 100, &text, &error));
    assert_string_equal(text, expected);
    free(text);
}

static void a_file_is_replaced_whole_and_keeps_its_bytes(void **state) {
    (void)state;
    test_path path = scratch_path("Jörg 李/deep/result");
    assert_true(write_bytes(path.text, "old", 3, &error));
    output_file file;
    assert_true(output_open(path.text, &file, &error));
    fputs("a\nb\r\n\x1A.", file.stream);
    assert_holds(path.text, "old");
    assert_true(output_commit(&file, &error));
    assert_holds(path.text, "a\nb\r\n\x1A.");
    assert_true(output_open(path.text, &file, &error));
    remove_file(file.temporary_path); // as an interrupt does
    assert_false(output_commit(&file, &error));

    listing found;
    assert_true(list_folder(scratch_path("Jörg 李/deep").text, &found, &error));
    assert_int_equal(found.count, 1);
    assert_string_equal(found.names[0], "result");
    listing_free(&found);
    assert_true(same_file(path.text, scratch_path("Jörg 李/./deep/../deep/result").text));
    assert_false(same_file(path.text, write_scratch_text("other", "old").text));
    assert_false(make_folder(scratch_path("other/inside").text, &error));
    assert_contains(error.message, "a file is in the way");
    assert_false(check_writable(scratch_path("missing/result").text, &error));
    remove_tree(scratch_path("Jörg 李").text);
    assert_int_equal(kind_of_path(scratch_path("Jörg 李").text), PATH_MISSING);
}

static void paths_follow_the_system(void **state) {
    (void)state;
    bool windows = conventions.has_drives;
    assert_string_equal(last_part_of("a/b\\c"), windows ? "c" : "b\\c");
    assert_string_equal(last_part_of("C:scan"), windows ? "scan" : "C:scan");
    assert_int_equal(is_absolute("C:\\scan"), windows);
    assert_true(is_absolute("/scan") && !is_absolute("scan") && !is_absolute(""));
    char *beside = path_beside("cases\\own.json", "scan");
    assert_string_equal(beside, windows ? "cases\\scan" : "scan");
    free(beside);
    assert_int_equal(kind_of_path(windows ? "NUL" : "/dev/null"), PATH_STREAM);
    assert_int_equal(check_fit_for_marks(&error), !windows);
}

static void lines_of_any_length_are_read(void **state) {
    (void)state;
    FILE *file = open_nameless_file();
    assert_non_null(file);
    fprintf(file, "%5000s\r\nlast", "");
    rewind(file);
    char *line = NULL;
    size_t capacity = 0;
    assert_int_equal(read_line(file, &line, &capacity), 5002);
    assert_int_equal(read_line(file, &line, &capacity), 4);
    assert_memory_equal(line, "last", 4);
    assert_int_equal(read_line(file, &line, &capacity), 0);
    free(line);
    fclose(file);
}

static int act_as_child(int count, char **arguments) {
    const char *role = arguments[1];
    if (strcmp(role, "compare") == 0) {
        bool same = count == 2 + AWKWARD_COUNT && getchar() == 'x';
        for (int i = 0; same && i < AWKWARD_COUNT; i++) {
            same = strcmp(arguments[2 + i], AWKWARD[i]) == 0;
        }
        return same ? 7 : 1;
    }
    if (strcmp(role, "crash") == 0) {
        int *volatile nowhere = NULL;
        return *nowhere; // NOLINT(clang-analyzer-core.NullDereference)
    }
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    for (int character = getchar(); character != '.' && character != EOF; character = getchar()) {
        putchar(character);
    }
    return 3;
}

static void arguments_and_input_reach_a_program(void **state) {
    (void)state;
    skip_under_qemu(); // which does not follow into another program
    const char *arguments[3 + AWKWARD_COUNT] = {self, "compare"};
    memcpy(arguments + 2, AWKWARD, sizeof AWKWARD);
    assert_int_equal(run_with_input(arguments, "x"), 7);
    assert_int_equal(run_with_input((const char *[]){scratch_path("none").text, NULL}, ""), -1);
}

// With POSIX, the tests of the labs cover this, as the user that students' programs run as.
static confined start_on_windows(const char *role, double seconds) {
    if (!conventions.has_drives) {
        skip();
    }
    confined child;
    const char *arguments[] = {self, role, NULL};
    assert_true(confined_start(&child, arguments, scratch_path("").text, seconds, &error));
    return child;
}

static void a_confined_program_answers_more_than_a_pipe_holds(void **state) {
    (void)state;
    enum { SIZE = 10 * SANDBOX_CHUNK };
    confined child = start_on_windows("echo", 60);
    char *text = memset(allocate_zeroed(SIZE + 1, 1), 'a', SIZE);
    assert_true(confined_send(&child, text, SIZE) && confined_send(&child, "\nend.", 5));
    assert_string_equal(confined_read_line(&child), text);
    assert_string_equal(confined_read_line(&child), "end");
    assert_null(confined_read_line(&child));
    assert_int_equal(confined_stop(&child), 3);
    free(text);
}

static void a_wait_and_a_crash_are_told_apart(void **state) {
    (void)state;
    confined child = start_on_windows("echo", 0.3);
    assert_null(confined_read_line(&child));
    assert_true(child.timed_out);
    confined_stop(&child);
    child = start_on_windows("crash", 60);
    while (confined_read_line(&child) != NULL) {
    }
    assert_false(child.timed_out);
    assert_string_equal(crash_name(confined_stop(&child)), "Access violation");
}

int main(int count, char **arguments) {
    if (count > 1) {
        return act_as_child(count, arguments);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_whole_and_keeps_its_bytes),
        cmocka_unit_test(paths_follow_the_system),
        cmocka_unit_test(lines_of_any_length_are_read),
        cmocka_unit_test(arguments_and_input_reach_a_program),
        cmocka_unit_test(a_confined_program_answers_more_than_a_pipe_holds),
        cmocka_unit_test(a_wait_and_a_crash_are_told_apart),
    };
    self = own_program(arguments[0]);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(self);
    return failed != 0;
}
