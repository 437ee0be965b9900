#include "io/paths.h"

#include "io/system.h"

#include <stdlib.h>
#include <string.h>

bool is_separator(char character) {
    return character != '\0' && strchr(conventions.separators, character) != NULL;
}

static const char *after_drive(const char *path) {
    return conventions.has_drives && path[0] != '\0' && path[1] == ':' ? path + 2 : path;
}

bool is_absolute(const char *path) {
    return is_separator(path[0]) || after_drive(path) != path;
}

const char *last_part_of(const char *path) {
    const char *part = after_drive(path);
    for (const char *at = part; *at != '\0'; at++) {
        part = is_separator(*at) ? at + 1 : part;
    }
    return part;
}

char *path_beside(const char *path, const char *name) {
    int folder_length = is_absolute(name) ? 0 : (int)(last_part_of(path) - path);
    size_t size = (size_t)folder_length + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined != NULL) {
        snprintf(joined, size, "%.*s%s", folder_length, path, name);
    }
    return joined;
}

bool same_destination(const char *first, const char *second) {
    char *folders[] = {path_beside(first, "."), path_beside(second, ".")};
    bool same = same_file(first, second) ||
                (folders[0] && folders[1] && same_file(folders[0], folders[1]) &&
                 strcmp(last_part_of(first), last_part_of(second)) == 0);
    free(folders[0]);
    free(folders[1]);
    return same;
}

char *program_beside(const char *called_as, const char *name) {
    char *own = own_program(called_as);
    char *path = own ? path_beside(own, name) : NULL;
    free(own);
    return path;
}
