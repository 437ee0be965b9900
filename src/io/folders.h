// Whole folders. Symbolic links inside them are never followed.
#ifndef IO_FOLDERS_H
#define IO_FOLDERS_H

#include "io/failure.h"

#include <stddef.h>

typedef enum { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_OTHER } entry_kind;

entry_kind kind_of_entry(const char *path, size_t *size); // `size` may be NULL

typedef struct {
    char **names; // sorted; without . and ..
    size_t count;
} listing;

// Call listing_free afterwards, whatever this returns.
bool list_folder(const char *path, listing *found, failure *error);
void listing_free(listing *found);

// A new folder that only this user can enter. The caller frees the path; NULL on failure.
char *make_temporary_folder(failure *error);
void remove_tree(const char *path);

// The caller frees `*bytes`, which has a NUL after it.
bool read_bytes(const char *path, char **bytes, size_t *size, failure *error);
bool write_bytes(const char *path, const char *bytes, size_t size,
                 failure *error); // with its folders

#endif
