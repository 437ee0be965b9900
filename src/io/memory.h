// Memory for the programs, which can do nothing useful without it. These say so and exit with 1.
// The core and the readers of large files return an error instead.
#ifndef IO_MEMORY_H
#define IO_MEMORY_H

#include <stddef.h>

_Noreturn void out_of_memory(void);
void *allocate(size_t count, size_t size);
void *allocate_zeroed(size_t count, size_t size);
void *copy_of(const void *items, size_t count, size_t size);
char *copy_text(const char *text); // NULL gives NULL

// For a list that grows only through this: returns it with room for one item more than `count`.
void *with_room(void *items, size_t count, size_t size);

// It starts as {0}, and has a NUL after it once anything is added. The owner frees `text`.
typedef struct {
    char *text;
    size_t size, capacity;
} growing_text;

void add_text(growing_text *to, const char *text);

#endif
