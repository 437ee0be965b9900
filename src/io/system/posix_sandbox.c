// sandbox.h for Linux and macOS.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for setgroups
#include "io/system/sandbox.h"

#include "io/folders.h"
#include "io/io.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <grp.h>
#include <poll.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#define LINUX_OPTION(option, value) prctl(option, (unsigned long)(value), 0UL, 0UL, 0UL)
#else
#define LINUX_OPTION(option, value)
#endif

enum { FIRST_USER = 61200, USERS = 4000, LARGEST_FILE = 32 << 20, MOST_ARGUMENTS = 16 };

struct sandbox {
    pid_t process;
    int input, output;
};

bool check_fit_for_marks(failure *error) {
    (void)error;
    return true;
}

// A number that no account has. Graders that run side by side get different ones.
static uid_t unprivileged_user(void) {
    uid_t user = FIRST_USER + (uid_t)getpid() % USERS;
    while (getpwuid(user) != NULL) {
        user++;
    }
    return user;
}

static int hand_over_entry(const char *path, const struct stat *status, int kind,
                           struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return lchown(path, unprivileged_user(), unprivileged_user());
}

void hand_over_folder(const char *folder) {
    if (geteuid() == 0) {
        nftw(folder, hand_over_entry, 16, FTW_PHYS);
    }
}

static void limit(int resource, rlim_t most) {
    setrlimit(resource, &(struct rlimit){most, most});
}

static bool give_up_root(uid_t user) {
    if (geteuid() != 0) {
        return true;
    }
    limit(RLIMIT_NPROC, MOST_PROCESSES);
    return setgroups(0, NULL) == 0 && setgid(user) == 0 && setuid(user) == 0;
}

// Only what finds compilers and libraries is passed on. The rest may hold anything.
static void choose_environment(char **environment) {
    static const char *const kept[] = {"PATH",
                                       "HOME",
                                       "CPATH",
                                       "LIBRARY_PATH",
                                       "LD_LIBRARY_PATH",
                                       "PKG_CONFIG_PATH",
                                       "PYTHONPATH",
                                       "OPENBLAS_CORETYPE",
                                       "OPENBLAS_L2_SIZE",
                                       "ICPLAB_PYTHON"};
    static char *const fixed[] = {"LC_ALL=C", "TMPDIR=.", "OPENBLAS_NUM_THREADS=1",
                                  "OMP_NUM_THREADS=1", NULL};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        const char *value = geteuid() == 0 && strcmp(kept[i], "HOME") == 0 ? "." : getenv(kept[i]);
        if (value != NULL) {
            size_t size = strlen(kept[i]) + strlen(value) + 2;
            *environment = allocate(size, 1);
            snprintf(*environment++, size, "%s=%s", kept[i], value);
        }
    }
    memcpy(environment, fixed, sizeof fixed);
}

static _Noreturn void become_confined(const char *const *arguments, const char *folder, int input,
                                      int output, uid_t user) {
    // The shell looks for the program, and says so if there is none.
    const char *command[MOST_ARGUMENTS + 5] = {"sh", "-c", "exec \"$@\"", "sh"};
    for (size_t i = 0; i < MOST_ARGUMENTS && arguments[i] != NULL; i++) {
        command[4 + i] = arguments[i];
    }
    char *environment[32];
    choose_environment(environment);
    setsid();
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    for (int descriptor = STDERR_FILENO + 1; descriptor < 1024; descriptor++) {
        close(descriptor);
    }
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    limit(RLIMIT_DATA, (rlim_t)MEMORY_LIMIT_MEGABYTES << 20);
    limit(RLIMIT_FSIZE, LARGEST_FILE);
    limit(RLIMIT_CORE, 0);
    if (chdir(folder) == 0 && give_up_root(user)) {
        LINUX_OPTION(PR_SET_NO_NEW_PRIVS, 1);
        LINUX_OPTION(PR_SET_PDEATHSIG, SIGKILL);
        execve("/bin/sh", (char *const *)command, environment);
    }
    perror("cannot start the program as an unprivileged user");
    _exit(127);
}

sandbox *sandbox_start(const char *const *arguments, const char *folder, failure *error) {
    int input[2];
    int output[2];
    LINUX_OPTION(PR_SET_CHILD_SUBREAPER, 1); // what it leaves behind becomes ours to end
    signal(SIGPIPE, SIG_IGN);
    uid_t user = unprivileged_user();
    pid_t process = pipe(input) == 0 && pipe(output) == 0 ? fork() : -1;
    if (process < 0) {
        failure_set(error, false, "cannot start a process: %s", strerror(errno));
        return NULL;
    }
    if (process == 0) {
        become_confined(arguments, folder, input[0], output[1], user);
    }
    close(input[0]);
    close(output[1]);
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    return copy_of(&(sandbox){process, input[1], output[0]}, 1, sizeof(sandbox));
}

bool sandbox_has_exited(const sandbox *box) {
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)box->process, &news, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           news.si_pid != 0;
}

double sandbox_work_done(const sandbox *box) {
    struct timespec used = {0};
#ifdef __linux__
    clockid_t clock = 0;
    if (clock_getcpuclockid(box->process, &clock) == 0) {
        clock_gettime(clock, &used);
    }
#else
    (void)box;
#endif
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec * 1e-6;
}

bool sandbox_write(sandbox *box, const char *text, size_t size, size_t *written) {
    ssize_t count = write(box->input, text, size);
    *written = count > 0 ? (size_t)count : 0;
    return count >= 0 || errno == EAGAIN;
}

size_t sandbox_read(sandbox *box, char into[SANDBOX_CHUNK], bool also_to_write) {
    struct pollfd pipes[] = {{box->output, POLLIN, 0}, {box->input, POLLOUT, 0}};
    poll(pipes, also_to_write ? 2 : 1, sandbox_has_exited(box) ? 0 : SANDBOX_MOMENT_MILLISECONDS);
    ssize_t count = pipes[0].revents ? read(box->output, into, SANDBOX_CHUNK) : 0;
    if (count <= 0 && pipes[0].revents) {
        poll(NULL, 0, 1); // it has closed its output, and is about to exit
    }
    return count > 0 ? (size_t)count : 0;
}

// A child in our own session was inherited from the shell, and is none of the student's.
static bool end_if_left_behind(const char *name) {
    char path[64];
    char line[512] = "";
    snprintf(path, sizeof path, "/proc/%.20s/stat", name);
    pid_t process = (pid_t)strtol(name, NULL, 10);
    FILE *file = process > 0 ? fopen(path, "r") : NULL;
    if (file != NULL) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    const char *after_name = strrchr(line, ')'); // then come its state and its parent
    if (after_name == NULL || strtol(after_name + 4, NULL, 10) != getpid() ||
        getsid(process) == getsid(0)) {
        return false;
    }
    kill(process, SIGKILL);
    waitpid(process, NULL, 0);
    return true;
}

static void end_what_is_left(void) {
    siginfo_t news;
    for (bool any = true; any && waitid(P_ALL, 0, &news, WEXITED | WNOHANG | WNOWAIT) == 0;) {
        listing processes;
        failure ignored;
        list_folder("/proc", &processes, &ignored);
        any = false;
        for (size_t i = 0; i < processes.count; i++) {
            any |= end_if_left_behind(processes.names[i]);
        }
        listing_free(&processes);
    }
}

int sandbox_stop(sandbox *box) {
    int status = 0;
    kill(-box->process, SIGKILL);
    kill(box->process, SIGKILL); // it may not have a group of its own yet
    waitpid(box->process, &status, 0);
    end_what_is_left();
    close(box->input);
    close(box->output);
    free(box);
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

const char *crash_name(int status) {
    return strsignal(-status);
}

bool crash_is_about_memory(int status) {
    return status == -SIGSEGV || status == -SIGBUS || status == -SIGABRT;
}
