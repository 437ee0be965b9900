// A long file that may be packed, to be read more than once without holding it in memory.
#ifndef IO_UNPACK_H
#define IO_UNPACK_H

#include "io/failure.h"

#include <stdio.h>

// The plain bytes, in a stream that can be rewound; the caller closes it unless it is NULL. A pipe,
// or a file packed by gzip or bzip2, goes through a temporary file. The message leaves out the
// path.
bool open_unpacked(const char *path, FILE **stream, failure *error);

#endif
