// A student's program, with as many limits as the system can set. confined.c adds those on time
// and output.
#ifndef IO_SYSTEM_SANDBOX_H
#define IO_SYSTEM_SANDBOX_H

#include "io/failure.h"

#include <stddef.h>

enum { MEMORY_LIMIT_MEGABYTES = 512, MOST_PROCESSES = 64 };
enum { SANDBOX_CHUNK = 1 << 16, SANDBOX_MOMENT_MILLISECONDS = 20 };

typedef struct sandbox sandbox;

// Refuses where a student's code cannot be kept from the grader's secret and files at all.
bool check_fit_for_marks(failure *error);

// Gives a folder and all in it to the user that students' programs run as. Nothing that is
// privileged may write into it afterwards.
void hand_over_folder(const char *folder);

// The program is looked for on PATH, unless its name has a slash. Its standard error goes to its
// output. One can run at a time. NULL on failure.
sandbox *sandbox_start(const char *const *arguments, const char *folder, failure *error);

bool sandbox_has_exited(const sandbox *box);

// The milliseconds of processor time that it has had, or 0 where the system does not tell.
double sandbox_work_done(const sandbox *box);

// Sends what fits without waiting, which may be nothing. False if it has closed its input.
bool sandbox_write(sandbox *box, const char *text, size_t size, size_t *written);

// Waits a moment at most for its output, or `also_to_write`. Returns the number of bytes taken.
size_t sandbox_read(sandbox *box, char into[SANDBOX_CHUNK], bool also_to_write);

// Ends it and all that it started. Returns its exit status, which is negative after a crash.
int sandbox_stop(sandbox *box);

const char *crash_name(int status);
bool crash_is_about_memory(int status);

#endif
