#include "io/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void out_of_memory(void) {
    fputs("experiment: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

static void *or_exit(void *memory) {
    if (memory == NULL) {
        out_of_memory();
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return or_exit(malloc(count > 0 ? count * size : 1));
}

void *allocate_zeroed(size_t count, size_t size) {
    return or_exit(calloc(count > 0 ? count : 1, size));
}

void *copy_of(const void *items, size_t count, size_t size) {
    return memcpy(allocate(count, size), items, count * size);
}

char *copy_text(const char *text) {
    return text ? copy_of(text, strlen(text) + 1, 1) : NULL;
}

// The capacity doubles whenever the count reaches a power of two, so it need not be stored.
void *with_room(void *items, size_t count, size_t size) {
    return count & (count - 1) ? items : or_exit(realloc(items, (count ? 2 * count : 1) * size));
}

void add_text(growing_text *to, const char *text) {
    size_t size = strlen(text);
    if (to->size + size >= to->capacity) {
        to->capacity = 2 * (to->size + size + 1);
        to->text = or_exit(realloc(to->text, to->capacity));
    }
    memcpy(to->text + to->size, text, size + 1);
    to->size += size;
}
