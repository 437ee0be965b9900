// Paths as text. On Windows they may have backslashes and a drive.
#ifndef IO_PATHS_H
#define IO_PATHS_H

#include <stdbool.h>

bool is_separator(char character);
bool is_absolute(const char *path);

// What follows the last separator. All before it is the folder.
const char *last_part_of(const char *path);

// The path of `name` as seen from the folder that holds `path`, for the caller to free; or NULL.
char *path_beside(const char *path, const char *name);

// Like same_file, but also for a file that is still to be written.
bool same_destination(const char *first, const char *second);

// The path of `name` in this program's own folder, for the caller to free; or NULL.
char *program_beside(const char *called_as, const char *name);

#endif
