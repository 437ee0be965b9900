#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for setgroups
#include "io/confined.h"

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

enum {
    FIRST_USER = 61200,
    USERS = 4000,
    MOST_PROCESSES = 64,
    LARGEST_FILE = 32 << 20,
    CHUNK = 1 << 16
};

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

static _Noreturn void become_confined(const char *command, const char *folder, int input,
                                      int output, uid_t user) {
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
        execve("/bin/sh", (char *[]){"sh", "-c", (char *)command, NULL}, environment);
    }
    perror("cannot start the program as an unprivileged user");
    _exit(127);
}

// The milliseconds of processor time that it has had, or 0 where the system does not tell.
static double work_done(const confined *child) {
    struct timespec used = {0};
#ifdef __linux__
    clockid_t clock = 0;
    if (clock_getcpuclockid((pid_t)child->process, &clock) == 0) {
        clock_gettime(clock, &used);
    }
#else
    (void)child;
#endif
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec * 1e-6;
}

void confined_allow(confined *child, double seconds) {
    child->deadline = clock_milliseconds() + 1000 * seconds;
    child->work_seen = work_done(child);
    child->enough_work = child->work_seen + 1000 * seconds / 4;
}

// On a busy machine a program may have waited for its turn most of the time, and that is no fault
// of its own. It gets more time while it is at work and has had little of the processor.
static bool is_out_of_time(confined *child) {
    enum { EXTENSION = 500, LEAST_WORK = 2 };
    if (clock_milliseconds() <= child->deadline) {
        return false;
    }
    double work = work_done(child);
    if (work < child->work_seen + LEAST_WORK || work >= child->enough_work) {
        return true;
    }
    child->work_seen = work;
    child->deadline = clock_milliseconds() + EXTENSION;
    return false;
}

bool confined_start(confined *child, const char *command, const char *folder, double seconds,
                    failure *error) {
    int input[2];
    int output[2];
    LINUX_OPTION(PR_SET_CHILD_SUBREAPER, 1); // what it leaves behind becomes ours to end
    signal(SIGPIPE, SIG_IGN);
    uid_t user = unprivileged_user();
    pid_t process = pipe(input) == 0 && pipe(output) == 0 ? fork() : -1;
    if (process < 0) {
        return FAIL(error, "cannot start a process: %s", strerror(errno));
    }
    if (process == 0) {
        become_confined(command, folder, input[0], output[1], user);
    }
    close(input[0]);
    close(output[1]);
    fcntl(input[1], F_SETFL, O_NONBLOCK);
    *child =
        (confined){process, input[1], output[0], .unread = allocate(LINE_LIMIT + CHUNK + 1, 1)};
    confined_allow(child, seconds);
    return true;
}

static bool has_exited(const confined *child) {
    siginfo_t news = {0};
    return waitid(P_PID, (id_t)child->process, &news, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           news.si_pid != 0;
}

// Waits a moment, and takes in what it has printed. Returns false when no more will come.
// A process that it left behind may keep the pipe open, so the pipe's end is not waited for.
static bool take_output(confined *child, bool also_to_write) {
    struct pollfd pipes[] = {{child->output, POLLIN, 0}, {child->input, POLLOUT, 0}};
    bool exited = has_exited(child);
    poll(pipes, also_to_write ? 2 : 1, exited ? 0 : 20);
    ssize_t count = pipes[0].revents ? read(child->output, child->unread + child->size, CHUNK) : 0;
    child->size += count > 0 ? (size_t)count : 0;
    child->ended = count <= 0 && exited;
    child->overflowed = child->size > LINE_LIMIT;
    child->timed_out = !child->ended && is_out_of_time(child);
    if (count <= 0 && pipes[0].revents) {
        poll(NULL, 0, 1); // it has closed its output, and is about to exit
    }
    return !child->ended && !child->overflowed && !child->timed_out;
}

bool confined_send(confined *child, const char *text, size_t size) {
    while (!child->overflowed) {
        ssize_t count = write(child->input, text, size);
        text += count > 0 ? count : 0;
        size -= count > 0 ? (size_t)count : 0;
        if (size == 0 || (count < 0 && errno != EAGAIN) || !take_output(child, true)) {
            break;
        }
    }
    return size == 0;
}

const char *confined_read_line(confined *child) {
    char *end = memchr(child->unread + child->taken, '\n', child->size - child->taken);
    if (end == NULL) {
        child->size -= child->taken;
        memmove(child->unread, child->unread + child->taken, child->size);
        child->taken = 0;
    }
    for (bool more = !child->overflowed; end == NULL && more;) {
        size_t searched = child->size;
        more = take_output(child, false);
        end = memchr(child->unread + searched, '\n', child->size - searched);
    }
    if (end == NULL && (child->size == 0 || !child->ended)) {
        return NULL;
    }
    end = end ? end : child->unread + child->size++; // the last line need not end
    *end = '\0';
    const char *line = child->unread + child->taken;
    child->taken = (size_t)(end - child->unread) + 1;
    return child->timed_out ? NULL : line;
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

int confined_stop(confined *child) {
    int status = 0;
    kill(-(pid_t)child->process, SIGKILL);
    kill((pid_t)child->process, SIGKILL); // it may not have a group of its own yet
    waitpid((pid_t)child->process, &status, 0);
    end_what_is_left();
    close(child->input);
    close(child->output);
    free(child->unread);
    child->unread = NULL;
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}
