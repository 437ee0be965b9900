// The labs lie in a checkout, in an installation, or inside the program.
#include "grade/grade.h"
#include "io/io.h"

#include <stdlib.h>
#include <string.h>

static phrase folder_beside(const char *called_as, const char *name) {
    char *path = program_beside(called_as, name);
    phrase folder = phrase_of("%s", path ? path : name);
    free(path);
    return folder;
}

phrase find_home(const char *called_as) {
    const char *chosen = getenv("ICPLAB_HOME");
    if (chosen != NULL && chosen[0] != '\0') {
        return phrase_of("%s", chosen);
    }
    if (built_in_files[0].path != NULL) {
        return (phrase){""};
    }
    phrase checkout = folder_beside(called_as, ".");
    bool installed = !file_exists(phrase_of("%s/labs/common", checkout.text).text);
    return installed ? folder_beside(called_as, "../share/icplab") : checkout;
}

static bool add_built_in(file_set *files, const char *path, const char *name) {
    size_t size = strlen(path);
    bool found = false;
    for (const built_in_file *file = built_in_files; file->path != NULL; file++) {
        if (strncmp(file->path, path, size) == 0 &&
            (file->path[size] == '/' || file->path[size] == '\0')) {
            const char *below = file->path + size + (name[0] == '\0' && file->path[size] == '/');
            add_file(files, phrase_of("%s%s", name, below).text, file->bytes, file->size);
            found = true;
        }
    }
    return found;
}

bool add_from_home(file_set *files, const char *home, const char *path, const char *name,
                   failure *error) {
    if (home[0] == '\0') {
        return add_built_in(files, path, name) || FAIL(error, "%s is not built in", path);
    }
    phrase whole = phrase_of("%s/%s", home, path);
    return add_from_disk(files, whole.text, name, error) ||
           FAIL(error,
                "%.300s is missing; labs/ must lie beside the program, in ../share/icplab from "
                "there, or in ICPLAB_HOME",
                whole.text);
}
