#include "io/process.h"

#include "io/io.h"
#include "io/system.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

char *own_program(const char *called_as) {
    const char *linux_link = "/proc/self/exe"; // right even if the shell searched PATH
    return follow_links(file_exists(linux_link) ? linux_link : called_as);
}

char *program_beside(const char *called_as, const char *name) {
    char *own = own_program(called_as);
    char *path = own ? path_beside(own, name) : NULL;
    free(own);
    return path;
}

bool become_program(const char *path, char *const *arguments, failure *error) {
    execv(path, arguments);
    return FAIL(error, "cannot start %.300s: %s", path, strerror(errno));
}

// The input goes through a nameless file: unlike a pipe, that never blocks and never breaks.
int run_with_input(const char *const *arguments, const char *input) {
    FILE *file = tmpfile();
    if (file == NULL) {
        return -1;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(file), STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 0;
    bool ran =
        fputs(input, file) >= 0 && fseek(file, 0, SEEK_SET) == 0 &&
        posix_spawn(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) == 0 &&
        waitpid(child, &status, 0) == child && WIFEXITED(status);
    posix_spawn_file_actions_destroy(&actions);
    fclose(file);
    return ran ? WEXITSTATUS(status) : -1;
}
