// system.h for Linux and macOS.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise
#include "io/system.h"

#include "io/memory.h"
#include "io/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char **environ; // NOLINT(readability-redundant-declaration): not every unistd.h has it

const system_conventions conventions = {"/", ":", "", "python3", .has_drives = false};

// ---- Paths -------------------------------------------------------------------------------------

// On macOS, these names seem to lie on another device than the files that they stand for.
static int status_of(const char *path, struct stat *status) {
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (strcmp(path, standard[descriptor]) == 0) {
            return fstat(descriptor, status);
        }
    }
    return stat(path, status);
}

static bool same_status(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

// The descriptor of standard output or standard error if it goes to this file, or else -1.
static int standard_descriptor(const struct stat *file) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat status;
        if (fstat(descriptor, &status) == 0 && same_status(&status, file)) {
            return descriptor;
        }
    }
    return -1;
}

path_kind kind_of_path(const char *path) {
    struct stat status;
    if (status_of(path, &status) != 0) {
        return PATH_MISSING;
    }
    if (S_ISDIR(status.st_mode)) {
        return PATH_FOLDER;
    }
    return S_ISREG(status.st_mode) && standard_descriptor(&status) < 0 ? PATH_FILE : PATH_STREAM;
}

entry_kind kind_of_entry(const char *path, size_t *size) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return ENTRY_MISSING;
    }
    if (size != NULL) {
        *size = (size_t)status.st_size;
    }
    if (S_ISDIR(status.st_mode)) {
        return ENTRY_FOLDER;
    }
    return S_ISREG(status.st_mode) ? ENTRY_FILE : ENTRY_OTHER;
}

bool same_file(const char *first, const char *second) {
    struct stat first_status;
    struct stat second_status;
    return status_of(first, &first_status) == 0 && status_of(second, &second_status) == 0 &&
           same_status(&first_status, &second_status);
}

char *follow_links(const char *path) {
    enum { MAX_LINKS = 40 };
    char *current = strdup(path);
    for (int links = 0; current != NULL; links++) {
        char target[PATH_MAX] = "";
        if (readlink(current, target, sizeof target - 1) < 0) {
            break;
        }
        errno = ELOOP;
        char *next = links < MAX_LINKS ? path_beside(current, target) : NULL;
        free(current);
        current = next;
    }
    return current;
}

// ---- Files and folders -------------------------------------------------------------------------

FILE *open_stream_for_writing(const char *path) {
    struct stat status;
    int descriptor = status_of(path, &status) == 0 ? standard_descriptor(&status) : -1;
    // Opening /dev/stdout afresh would empty a file that the shell is appending to.
    return descriptor < 0 ? fopen(path, "wb") : fdopen(dup(descriptor), "wb");
}

FILE *open_nameless_file(void) {
    return tmpfile();
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

size_t read_line(FILE *stream, char **buffer, size_t *capacity) {
    ssize_t size = getline(buffer, capacity, stream);
    return size > 0 ? (size_t)size : 0;
}

const char *map_file(FILE *stream, size_t *size) {
    struct stat status;
    if (fstat(fileno(stream), &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    *size = (size_t)status.st_size;
    const char *bytes = mmap(NULL, *size, PROT_READ, MAP_PRIVATE, fileno(stream), 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void unmap_file(const char *bytes, size_t size) {
    munmap((void *)bytes, size);
}

FILE *create_replacement(const char *path, const char *replaced) {
    struct stat old;
    bool exists = stat(replaced, &old) == 0;
    if (exists ? access(replaced, W_OK) != 0 : errno != ENOENT) {
        return NULL;
    }
    FILE *stream = fopen(path, "wbx");
    if (stream != NULL && exists) {
        fchmod(fileno(stream), old.st_mode & 0777);
    }
    return stream;
}

bool replace_file(const char *replacement, const char *replaced) {
    return rename(replacement, replaced) == 0;
}

void remove_file(const char *path) {
    unlink(path);
}

bool create_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

static const char *next_name(DIR *folder) {
    const struct dirent *entry = readdir(folder);
    while (entry != NULL && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)) {
        entry = readdir(folder);
    }
    return entry ? entry->d_name : NULL;
}

bool visit_folder(const char *path, void (*visit)(void *context, const char *name), void *context) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    for (const char *name = next_name(folder); name != NULL; name = next_name(folder)) {
        visit(context, name);
    }
    closedir(folder);
    return true;
}

// By descriptor, so that neither a long path nor a link can lead anywhere else.
static void remove_entry(int parent, const char *name) {
    if (unlinkat(parent, name, 0) == 0) {
        return;
    }
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (folder != NULL) {
        fchmod(descriptor, S_IRWXU);
        for (const char *inner = next_name(folder); inner != NULL; inner = next_name(folder)) {
            remove_entry(descriptor, inner);
        }
        closedir(folder);
    }
    unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path) {
    remove_entry(AT_FDCWD, path);
}

// Root's own TMPDIR may be closed to the user that a student's code runs as.
char *make_temporary_folder(failure *error) {
    const char *parent = geteuid() != 0 ? getenv("TMPDIR") : NULL;
    char path[1024];
    snprintf(path, sizeof path, "%s/icplab-XXXXXX", parent && parent[0] ? parent : "/tmp");
    return mkdtemp(path) || FAIL(error, "%s: cannot make this folder: %s", path, strerror(errno))
               ? copy_text(path)
               : NULL;
}

// ---- Processes ---------------------------------------------------------------------------------

static bool (*interrupt_ends)(void);

static void end_by_signal(int number) {
    if (interrupt_ends()) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void prepare_process(bool (*should_end)(void)) {
    interrupt_ends = should_end;
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
        struct sigaction before;
        if (sigaction(interrupts[i], NULL, &before) == 0 &&
            before.sa_handler == SIG_DFL) { // nohup stays in force
            sigaction(interrupts[i],
                      &(struct sigaction){.sa_handler = end_by_signal, .sa_flags = SA_RESTART},
                      NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN); // a file over its limit is then a failed write, like a full disk
}

long process_number(void) {
    return getpid();
}

// What it was called as says nothing if the shell searched PATH.
char *own_program(const char *called_as) {
    char path[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(path, &(uint32_t){sizeof path});
#endif
    return follow_links(kind_of_path(path) != PATH_MISSING ? path : called_as);
}

double clock_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void prefer_large_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    enum { LARGE_PAGE = 2 << 20, PAGE = 4096 };
    size_t before = (uintptr_t)memory % PAGE; // the whole mapping, or realloc could not move it
    if (memory != NULL && size > 2 * (size_t)LARGE_PAGE) {
        madvise((char *)memory - before, size + before, MADV_HUGEPAGE);
    }
#else
    (void)memory, (void)size;
#endif
}

void prepare_heap(void) {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    enum { LARGEST = 32 << 20 }; // that glibc takes from the heap
    mallopt(M_MMAP_THRESHOLD, LARGEST);
    mallopt(M_TRIM_THRESHOLD, 4 * LARGEST);
    char *room = malloc(LARGEST - (1 << 20)); // which stays in the heap when it is freed
    prefer_large_pages(room, LARGEST - (1 << 20));
    free(room);
#endif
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
