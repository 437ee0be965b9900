// What the files for Windows share.
#ifndef IO_SYSTEM_WINDOWS_SHARED_H
#define IO_SYSTEM_WINDOWS_SHARED_H

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

// Sets errno from the last error of Windows, and returns false.
bool set_errno(void);

HANDLE handle_of(FILE *stream);

// Starts `program` with these as its standard input, output and error. `folder` may be NULL.
// The caller closes the two handles in `started`.
bool start_process(const char *program, const char *const *arguments, const char *folder,
                   const HANDLE streams[3], DWORD flags, PROCESS_INFORMATION *started);

#endif
