// Whole folders. Symbolic links inside them are never followed.
#ifndef IO_FOLDERS_H
#define IO_FOLDERS_H

#include "io/system.h"

#include <stddef.h>

typedef struct {
    char **names; // sorted; without . and ..
    size_t count;
} listing;

// Call listing_free afterwards, whatever this returns.
bool list_folder(const char *path, listing *found, failure *error);
void listing_free(listing *found);

// The caller frees `*bytes`, which has a NUL after it.
bool read_bytes(const char *path, char **bytes, size_t *size, failure *error);
bool write_bytes(const char *path, const char *bytes, size_t size,
                 failure *error); // with its folders

#endif
