#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise
#include "io/system.h"

#include "io/io.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_TEMPORARY_FILES = 10000 };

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
    if (stat(path, &status) != 0) {
        return PATH_MISSING;
    }
    if (S_ISDIR(status.st_mode)) {
        return PATH_FOLDER;
    }
    return S_ISREG(status.st_mode) && standard_descriptor(&status) < 0 ? PATH_FILE : PATH_STREAM;
}

bool file_exists(const char *path) {
    return kind_of_path(path) != PATH_MISSING;
}

bool same_file(const char *first, const char *second) {
    struct stat first_status;
    struct stat second_status;
    return stat(first, &first_status) == 0 && stat(second, &second_status) == 0 &&
           same_status(&first_status, &second_status);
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

enum { MOST_WATCHED = 16 };
static _Atomic(const char *) watched_paths[MOST_WATCHED];

void watch_temporary(const char *path, bool watched) {
    for (int i = 0; path != NULL && i < MOST_WATCHED; i++) {
        const char *expected = watched ? NULL : path;
        if (atomic_compare_exchange_strong(&watched_paths[i], &expected, watched ? path : NULL)) {
            return;
        }
    }
}

static void remove_watched(void) {
    for (int i = 0; i < MOST_WATCHED; i++) {
        const char *path = atomic_exchange(&watched_paths[i], NULL);
        if (path != NULL) {
            unlink(path);
        }
    }
}

static volatile sig_atomic_t patient, interrupted;

void postpone_interrupt(void) {
    patient = 1;
}

bool was_interrupted(void) {
    return interrupted != 0;
}

static void end_by_signal(int number) {
    if (patient && interrupted++ < 2) { // `timeout` sends each signal twice
        return;
    }
    signal(number, SIG_DFL);
    remove_watched();
    raise(number);
}

void discard_outputs_on_interrupt(void) {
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
    atexit(remove_watched);
}

void unmap_file(const char *bytes, size_t size) {
    munmap((void *)bytes, size);
}

char *path_beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash == NULL || name[0] == '/' ? 0 : (int)(slash - path) + 1;
    size_t size = (size_t)folder_length + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined != NULL) {
        snprintf(joined, size, "%.*s%s", folder_length, path, name);
    }
    return joined;
}

char *follow_links(const char *path) {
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

FILE *open_stream_for_writing(const char *path) {
    struct stat status;
    int descriptor = stat(path, &status) == 0 ? standard_descriptor(&status) : -1;
    // Opening /dev/stdout afresh would empty a file that the shell is appending to.
    return descriptor < 0 ? fopen(path, "wb") : fdopen(dup(descriptor), "wb");
}

FILE *create_replacement(const char *path, char **temporary_path) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return NULL;
    }
    for (int attempt = 0; attempt < MAX_TEMPORARY_FILES; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".icplab-%ld-%d.tmp", (long)getpid(), attempt);
        char *candidate = path_beside(path, name);
        FILE *stream = candidate == NULL ? NULL : fopen(candidate, "wbx");
        if (stream != NULL) {
            if (exists) {
                fchmod(fileno(stream), old.st_mode & 0777);
            }
            *temporary_path = candidate;
            return stream;
        }
        free(candidate);
        if (errno != EEXIST) {
            break;
        }
    }
    return NULL;
}

bool replace_file(const char *temporary_path, const char *path) {
    return rename(temporary_path, path) == 0;
}

static bool make_one_folder(const char *path) {
    if (kind_of_path(path) == PATH_FOLDER || mkdir(path, 0777) == 0) {
        return true;
    }
    return errno == EEXIST && kind_of_path(path) == PATH_FOLDER; // another process was quicker
}

bool make_folder(const char *path, failure *error) {
    char *parent = strdup(path);
    if (parent == NULL) {
        return OUT_OF_MEMORY(error);
    }
    bool made = true;
    for (size_t i = 0; made && path[i] != '\0'; i++) {
        if (i > 0 && path[i] == '/') {
            parent[i] = '\0';
            made = make_one_folder(parent);
            parent[i] = '/';
        }
    }
    free(parent);
    if (made && make_one_folder(path)) {
        return true;
    }
    return REFUSE(error, "%.300s: cannot make this folder: %s", path,
                  errno == EEXIST ? "a file is in the way" : strerror(errno));
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

double clock_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}
