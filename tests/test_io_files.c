// Whole files in and out: limits, links, pipes and failed writes.
#include "support.h"

#include "io/io.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void check_text(const char *path, const char *expected) {
    char *text = NULL;
    failure error;
    assert_true(read_text(path, 100, &text, &error));
    assert_string_equal(text, expected);
    free(text);
}

static void write_output(const char *path, const char *text) {
    output_file file;
    failure error;
    assert_true(output_open(path, &file, &error));
    fputs(text, file.stream);
    assert_true(output_commit(&file, &error));
}

static void text_is_read_up_to_its_limit(void **state) {
    (void)state;
    check_text(write_scratch_text("empty", "").text, "");
    test_path path = write_scratch_text("five", "12345");
    char *text = NULL;
    failure error;
    assert_true(read_text(path.text, 5, &text, &error));
    free(text);
    assert_false(read_text(path.text, 4, &text, &error));
    assert_contains(error.message, "five: the file is larger than the limit of 4 bytes");
    assert_false(read_text(write_scratch_bytes("nul", "a\0b", 3).text, 9, &text, &error));
    assert_contains(error.message, "NUL");
    assert_non_null(freopen(path.text, "rb", stdin));
    check_text("-", "12345");
}

static void output_appears_only_when_committed(void **state) {
    (void)state;
    test_path path = write_scratch_text("result", "old");
    assert_int_equal(chmod(path.text, 0600), 0);
    output_file file;
    failure error;
    assert_true(output_open(path.text, &file, &error));
    fputs("half", file.stream);
    fflush(file.stream);
    check_text(path.text, "old");
    output_discard(&file);
    check_text(path.text, "old");

    write_output(path.text, "new");
    check_text(path.text, "new");
    struct stat status;
    assert_int_equal(stat(path.text, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

static void a_failed_write_leaves_nothing(void **state) {
    (void)state;
    output_file file;
    failure error;
    assert_true(make_folder(scratch_path("full").text, &error));
    assert_true(output_open(scratch_path("full/result").text, &file, &error));
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    fputs("more than four bytes", file.stream);
    bool committed = output_commit(&file, &error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_false(committed);
    assert_false(error.bad_input);
    assert_contains(error.message, "result: cannot write");
    assert_int_equal(rmdir(scratch_path("full").text), 0); // only an empty folder can go
}

static void impossible_outputs_are_refused(void **state) {
    (void)state;
    assert_int_equal(symlink("loop", scratch_path("loop").text), 0);
    const char *const names[] = {"missing/result", ".", "loop"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        output_file file;
        failure error;
        assert_false(output_open(scratch_path(names[i]).text, &file, &error));
        assert_true(error.bad_input);
        assert_contains(error.message, scratch_path(names[i]).text);
    }
}

static void links_are_written_through(void **state) {
    (void)state;
    test_path link = scratch_path("link");
    test_path target = scratch_path("target");
    assert_int_equal(symlink("target", link.text), 0);
    assert_false(file_exists(target.text));
    write_output(link.text, "first");
    write_output(link.text, "second");
    check_text(target.text, "second");
    assert_true(same_file(link.text, target.text));
    assert_false(same_file(link.text, write_scratch_text("other", "second").text));
}

static void a_pipe_is_written_directly(void **state) {
    (void)state;
    test_path path = scratch_path("pipe");
    assert_int_equal(mkfifo(path.text, 0600), 0);
    int reader = open(path.text, O_RDONLY | O_NONBLOCK);
    assert_true(reader >= 0);
    write_output(path.text, "piped");
    char text[8] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), 5);
    assert_string_equal(text, "piped");
    close(reader);
}

static void redirected_standard_output_is_not_replaced(void **state) {
    (void)state;
    test_path path = write_scratch_text("log", "before ");
    fflush(stdout);
    int usual = dup(STDOUT_FILENO);
    int appending = open(path.text, O_WRONLY | O_APPEND);
    assert_true(usual >= 0 && appending >= 0);
    dup2(appending, STDOUT_FILENO);
    write_output("/dev/stdout", "after");
    dup2(usual, STDOUT_FILENO);
    close(usual);
    close(appending);
    check_text(path.text, "before after");
}

static void folders_are_made_with_their_parents(void **state) {
    (void)state;
    failure error;
    assert_true(make_folder(scratch_path("a/b//c/").text, &error));
    assert_true(make_folder(scratch_path("a/b").text, &error));
    assert_true(file_exists(scratch_path("a/b/c").text));
    write_scratch_text("a/file", "");
    assert_false(make_folder(scratch_path("a/file/d").text, &error));
    assert_contains(error.message, "a file is in the way");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_read_up_to_its_limit),
        cmocka_unit_test(output_appears_only_when_committed),
        cmocka_unit_test(a_failed_write_leaves_nothing),
        cmocka_unit_test(impossible_outputs_are_refused),
        cmocka_unit_test(links_are_written_through),
        cmocka_unit_test(a_pipe_is_written_directly),
        cmocka_unit_test(redirected_standard_output_is_not_replaced),
        cmocka_unit_test(folders_are_made_with_their_parents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
