// What files and the clock need from the operating system.
#ifndef IO_SYSTEM_H
#define IO_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef enum {
    PATH_MISSING,
    PATH_FILE,
    PATH_FOLDER,
    PATH_STREAM, // a device, a pipe, or the file that standard output or error goes to
} path_kind;

path_kind kind_of_path(const char *path);
bool is_terminal(FILE *stream);

// The path of `name` as seen from the folder that holds `path`, for the caller to free.
char *path_beside(const char *path, const char *name);

// Shows a whole file as read-only memory without copying it. NULL for a pipe or an empty file.
const char *map_file(FILE *stream, size_t *size);
void unmap_file(const char *bytes, size_t size);

// Asks for memory that is about to be filled to come in few large pieces, which is much quicker.
void prefer_large_pages(void *memory, size_t size);

// While a temporary file is watched, an interrupt removes it. The path must stay valid.
void watch_temporary(const char *path, bool watched);

// From now on an interrupt only raises a flag, so that long work can stop and keep what it has.
// A third interrupt still ends the program.
void postpone_interrupt(void);
bool was_interrupted(void);

// The functions below set errno when they fail.

// The path that symbolic links lead to, whether it exists or not. The caller frees it.
char *follow_links(const char *path);

FILE *open_stream_for_writing(const char *path);

// Creates a file beside `path` that is fit to replace it. The caller frees *temporary_path.
FILE *create_replacement(const char *path, char **temporary_path);
bool replace_file(const char *temporary_path, const char *path);

#endif
