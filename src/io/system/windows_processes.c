// system.h for Windows: this process and others.
#include "io/system.h"

#include "io/memory.h"
#include "io/system/windows_shared.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

static bool (*interrupt_ends)(void);

// Returning false leaves the event to Windows, which ends the process.
static BOOL WINAPI handle_interrupt(DWORD event) {
    (void)event;
    return interrupt_ends == NULL || !interrupt_ends();
}

void prepare_process(bool (*should_end)(void)) {
    for (int descriptor = 0; descriptor < 3; descriptor++) {
        _setmode(descriptor, _O_BINARY);
    }
    interrupt_ends = should_end;
    SetConsoleCtrlHandler(handle_interrupt, TRUE);
}

long process_number(void) {
    return (long)GetCurrentProcessId();
}

char *own_program(const char *called_as) {
    char path[4096];
    return copy_text(GetModuleFileNameA(NULL, path, sizeof path) ? path : called_as);
}

double clock_milliseconds(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER per_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&per_second);
    return 1e3 * (double)now.QuadPart / (double)per_second.QuadPart;
}

void prefer_large_pages(void *memory, size_t size) {
    (void)memory, (void)size; // they take a privilege that users lack
}

void prepare_heap(void) {
}

// A program gets one line, and splits it itself. Backslashes are special only before a quote.
static void add_argument(growing_text *line, const char *argument) {
    add_text(line, line->size > 0 ? " \"" : "\"");
    for (const char *at = argument; *at != '\0'; at++) {
        char next = at[strspn(at, "\\")];
        add_text(line, next == '"' || next == '\0' ? "\\" : "");
        add_text(line, (char[]){*at, '\0'});
    }
    add_text(line, "\"");
}

bool start_process(const char *program, const char *const *arguments, const char *folder,
                   const HANDLE streams[3], DWORD flags, PROCESS_INFORMATION *started) {
    growing_text line = {0};
    add_argument(&line, program);
    for (size_t i = 1; arguments[i] != NULL; i++) {
        add_argument(&line, arguments[i]);
    }
    for (int i = 0; i < 3; i++) {
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    }
    STARTUPINFOA setup = {.cb = sizeof setup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = streams[0],
                          .hStdOutput = streams[1],
                          .hStdError = streams[2]};
    bool good =
        CreateProcessA(NULL, line.text, NULL, NULL, TRUE, flags, NULL, folder, &setup, started) ||
        set_errno();
    free(line.text);
    return good;
}

static bool run_and_wait(const char *program, const char *const *arguments, HANDLE input,
                         HANDLE output, DWORD *status) {
    PROCESS_INFORMATION child;
    const HANDLE streams[] = {input, output, GetStdHandle(STD_ERROR_HANDLE)};
    if (!start_process(program, arguments, NULL, streams, 0, &child)) {
        return false;
    }
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, status);
    CloseHandle(child.hProcess);
    CloseHandle(child.hThread);
    return true;
}

// No process can replace itself here, so this one waits, and leaves Ctrl-C to the other.
bool become_program(const char *path, char *const *arguments, failure *error) {
    DWORD status = 0;
    interrupt_ends = NULL;
    if (run_and_wait(path, (const char *const *)arguments, GetStdHandle(STD_INPUT_HANDLE),
                     GetStdHandle(STD_OUTPUT_HANDLE), &status)) {
        exit((int)status);
    }
    return FAIL(error, "cannot start %.300s: %s", path, strerror(errno));
}

int run_with_input(const char *const *arguments, const char *input) {
    FILE *file = open_nameless_file();
    if (file == NULL) {
        return -1;
    }
    HANDLE nowhere =
        CreateFileA("NUL", GENERIC_WRITE, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    DWORD status = 0;
    bool ran = fputs(input, file) >= 0 && fseek(file, 0, SEEK_SET) == 0 &&
               run_and_wait(arguments[0], arguments, handle_of(file), nowhere, &status);
    CloseHandle(nowhere);
    fclose(file);
    return ran && (int)status >= 0 ? (int)status : -1;
}
