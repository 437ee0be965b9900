// sandbox.h for Windows. A job limits the memory and ends all processes, but they run as the user.
#include "io/system/sandbox.h"

#include "io/io.h"
#include "io/system/windows_shared.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Our end of a pipe. Windows moves the bytes in the background, and sets the event when it is done.
typedef struct {
    HANDLE handle;
    OVERLAPPED transfer;
    bool busy;
    char bytes[SANDBOX_CHUNK];
} pipe_end;

struct sandbox {
    HANDLE job, process;
    pipe_end input, output;
};

bool check_fit_for_marks(failure *error) {
    return REFUSE(error, "code is not graded for marks on Windows, where it could read the secret "
                         "and change your files. Grade on Linux; to practise, leave out secret and "
                         "for_marks");
}

void hand_over_folder(const char *folder) {
    (void)folder;
}

// Returns the program's end. Only a pipe with a name can work in the background.
static HANDLE open_pipe(pipe_end *ours, bool is_input) {
    static unsigned count;
    char name[64];
    snprintf(name, sizeof name, "\\\\.\\pipe\\icplab-%ld-%u", process_number(), count++);
    DWORD direction = is_input ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND;
    ours->handle =
        CreateNamedPipeA(name, direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, 1, SANDBOX_CHUNK, SANDBOX_CHUNK, 0, NULL);
    ours->transfer.hEvent = CreateEventA(NULL, TRUE, FALSE, NULL);
    DWORD access =
        is_input ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    return CreateFileA(name, access, 0, NULL, OPEN_EXISTING, 0, NULL);
}

static void close_pipe(pipe_end *ours) {
    DWORD count = 0;
    if (ours->busy) { // Windows must be done with the bytes before they are freed
        CancelIo(ours->handle);
        GetOverlappedResult(ours->handle, &ours->transfer, &count, TRUE);
    }
    CloseHandle(ours->handle);
    CloseHandle(ours->transfer.hEvent);
}

static bool set_limits(HANDLE job) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY |
                                                JOB_OBJECT_LIMIT_ACTIVE_PROCESS |
                                                JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                                JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
                                  .ActiveProcessLimit = MOST_PROCESSES},
        .ProcessMemoryLimit = (size_t)MEMORY_LIMIT_MEGABYTES << 20};
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); // a crash must open no window
    SetEnvironmentVariableA("OPENBLAS_NUM_THREADS", "1");
    SetEnvironmentVariableA("OMP_NUM_THREADS", "1");
    SetEnvironmentVariableA("PYTHONUTF8", "1");
    return SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits,
                                   sizeof limits) ||
           set_errno();
}

// It waits until it is in the job, so that nothing it starts is outside.
static bool start_in_job(sandbox *box, const char *const *arguments, const char *folder,
                         const HANDLE streams[3]) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.exe", folder, arguments[0]);
    bool is_in_folder = !is_absolute(arguments[0]) && strchr(arguments[0], '/') != NULL;
    PROCESS_INFORMATION child;
    if (!start_process(is_in_folder ? path : arguments[0], arguments, folder, streams,
                       CREATE_SUSPENDED, &child)) {
        return false;
    }
    box->process = child.hProcess;
    bool good = AssignProcessToJobObject(box->job, child.hProcess) || set_errno();
    if (good) {
        ResumeThread(child.hThread);
    }
    CloseHandle(child.hThread);
    return good;
}

sandbox *sandbox_start(const char *const *arguments, const char *folder, failure *error) {
    sandbox *box = allocate_zeroed(1, sizeof *box);
    box->job = CreateJobObjectA(NULL, NULL);
    HANDLE input = open_pipe(&box->input, true);
    HANDLE output = open_pipe(&box->output, false);
    bool good =
        ((input != INVALID_HANDLE_VALUE && output != INVALID_HANDLE_VALUE) || set_errno()) &&
        set_limits(box->job) &&
        start_in_job(box, arguments, folder, (HANDLE[]){input, output, output});
    CloseHandle(input);
    CloseHandle(output);
    if (!good) {
        failure_set(error, false, "cannot start %.300s: %s. MSYS2's shell has make and sh.",
                    arguments[0], strerror(errno));
        sandbox_stop(box);
    }
    return good ? box : NULL;
}

bool sandbox_has_exited(const sandbox *box) {
    return WaitForSingleObject(box->process, 0) != WAIT_TIMEOUT;
}

double sandbox_work_done(const sandbox *box) {
    FILETIME unused[3];
    FILETIME used = {0}; // in tenths of a microsecond
    GetProcessTimes(box->process, &unused[0], &unused[1], &unused[2], &used);
    return (0x1p32 * used.dwHighDateTime + used.dwLowDateTime) * 1e-4;
}

// The size of the transfer if it has just ended, or else 0.
static size_t finish_transfer(pipe_end *ours) {
    DWORD count = 0;
    ours->busy = ours->busy && !GetOverlappedResult(ours->handle, &ours->transfer, &count, FALSE) &&
                 GetLastError() == ERROR_IO_INCOMPLETE;
    return ours->busy ? 0 : count;
}

bool sandbox_write(sandbox *box, const char *text, size_t size, size_t *written) {
    pipe_end *input = &box->input;
    finish_transfer(input);
    *written = 0;
    if (!input->busy) {
        DWORD count = size < SANDBOX_CHUNK ? (DWORD)size : SANDBOX_CHUNK;
        memcpy(input->bytes, text, count);
        input->busy = WriteFile(input->handle, input->bytes, count, NULL, &input->transfer) ||
                      GetLastError() == ERROR_IO_PENDING;
        *written = input->busy ? count : 0;
    }
    return input->busy;
}

size_t sandbox_read(sandbox *box, char into[SANDBOX_CHUNK], bool also_to_write) {
    pipe_end *output = &box->output;
    output->busy =
        output->busy ||
        ReadFile(output->handle, output->bytes, SANDBOX_CHUNK, NULL, &output->transfer) ||
        GetLastError() == ERROR_IO_PENDING;
    HANDLE awaited[] = {box->process, output->transfer.hEvent, box->input.transfer.hEvent};
    DWORD count = output->busy ? 2U + also_to_write : 1;
    WaitForMultipleObjects(count, awaited, FALSE, SANDBOX_MOMENT_MILLISECONDS);
    size_t size = finish_transfer(output);
    memcpy(into, output->bytes, size);
    return size;
}

int sandbox_stop(sandbox *box) {
    DWORD status = 0;
    TerminateJobObject(box->job, EXIT_FAILURE);
    TerminateProcess(box->process, EXIT_FAILURE); // it may never have got into the job
    WaitForSingleObject(box->process, INFINITE);
    GetExitCodeProcess(box->process, &status);
    close_pipe(&box->input);
    close_pipe(&box->output);
    CloseHandle(box->process);
    CloseHandle(box->job);
    free(box);
    return (int)status; // the codes of crashes have their highest bit set
}

const char *crash_name(int status) {
    switch ((DWORD)status) {
    case STATUS_ACCESS_VIOLATION:
        return "Access violation";
    case STATUS_STACK_OVERFLOW:
        return "Stack overflow";
    case STATUS_INTEGER_DIVIDE_BY_ZERO:
        return "Division by zero";
    case STATUS_DLL_NOT_FOUND:
        return "A DLL is not on PATH";
    default:
        return "Aborted";
    }
}

bool crash_is_about_memory(int status) {
    return (DWORD)status != STATUS_INTEGER_DIVIDE_BY_ZERO && (DWORD)status != STATUS_DLL_NOT_FOUND;
}
