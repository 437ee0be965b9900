// All that the programs need from the operating system, beyond C11. The folder system/ has it once
// for POSIX and once for Windows, and no other file includes a header of either.
#ifndef IO_SYSTEM_H
#define IO_SYSTEM_H

#include "io/failure.h"

#include <stddef.h>
#include <stdio.h>

typedef struct {
    const char *separators;     // between the parts of a path; a slash is always one
    const char *list_separator; // between the folders in PATH
    const char *program_suffix;
    const char *python;
    bool has_drives; // such as C:
} system_conventions;

extern const system_conventions conventions;

// ---- Paths -------------------------------------------------------------------------------------

typedef enum {
    PATH_MISSING,
    PATH_FILE,
    PATH_FOLDER,
    PATH_STREAM, // a device, a pipe, or the file that standard output or error goes to
} path_kind;

path_kind kind_of_path(const char *path);

// Unlike the above, this follows no link. `size` may be NULL.
typedef enum { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_OTHER } entry_kind;
entry_kind kind_of_entry(const char *path, size_t *size);

// Also through links. "/dev/stdin" is standard input on every system.
bool same_file(const char *first, const char *second);

// The path that symbolic links lead to, whether it exists or not. The caller frees it.
char *follow_links(const char *path);

// ---- Files and folders. These set errno when they fail. ----------------------------------------

FILE *open_stream_for_writing(const char *path);
FILE *open_nameless_file(void); // to write and read back; it goes when it is closed
bool is_terminal(FILE *stream);

// Reads a line and its ending into a buffer that grows. Returns its size, or 0 at the end.
size_t read_line(FILE *stream, char **buffer, size_t *capacity);

// Shows a whole file as read-only memory without copying it. NULL for a pipe or an empty file.
const char *map_file(FILE *stream, size_t *size);
void unmap_file(const char *bytes, size_t size);

// Creates a new file, with the permissions of `replaced` if that exists. It must be writable.
FILE *create_replacement(const char *path, const char *replaced);
bool replace_file(const char *replacement, const char *replaced);
void remove_file(const char *path); // also while it is open, and during an interrupt

bool create_folder(const char *path);
bool visit_folder(const char *path, void (*visit)(void *context, const char *name), void *context);
void remove_tree(const char *path); // follows no link

// A new folder that only this user can enter. The caller frees the path; NULL on failure.
char *make_temporary_folder(failure *error);

// ---- This process ------------------------------------------------------------------------------

// Makes the standard streams pass bytes unchanged. On Ctrl-C or a request to end, the process ends
// if `should_end` says so. That may be called at any moment, and on another thread.
void prepare_process(bool (*should_end)(void));

long process_number(void);
char *own_program(const char *called_as); // its path, for the caller to free; or NULL

double clock_milliseconds(void); // on a clock that never steps back

// Asks for memory that is about to be filled to come in few large pieces, which is much quicker.
void prefer_large_pages(void *memory, size_t size);

// For a program to call once. A registration takes a few milliseconds, and fetching its memory from
// the system in small pages would add a fifth to that.
void prepare_heap(void);

// ---- Our other programs. system/sandbox.h has those of students. -------------------------------

// Ends as that program does, and so returns only on failure.
bool become_program(const char *path, char *const *arguments, failure *error);

// Runs arguments[0] with `input` as its standard input, and drops its standard output.
// Returns its exit status, or -1 if it could not run or was killed.
int run_with_input(const char *const *arguments, const char *input);

#endif
