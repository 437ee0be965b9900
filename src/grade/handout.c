// The folder that a student gets. The starter code is the solution with its marked parts cut out.
#include "grade/grade.h"
#include "io/io.h"
#include "io/text.h"

#include <stdlib.h>
#include <string.h>

#define BEGINS " BEGIN SOLUTION"
#define ENDS " END SOLUTION"

uint64_t lab_seed(const identity *who, const char *secret) {
    return seed_for(who->student.text, secret, who->lab->name);
}

static bool is_marker(const char *line, const char *marker) {
    line += strspn(line, " ");
    line += strspn(line, "/#");
    return strncmp(line, marker, strlen(marker)) == 0;
}

// A part inside a function leaves a stub behind. A helper outside any function just goes.
static void cut_solution(file_entry *file, bool keeps_solution) {
    const char *stub = has_extension(file->name, ".py")
                           ? "    raise NotImplementedError  # your code\n"
                           : "    not_written(); // your code\n";
    char *kept = allocate(2 * file->size + 1, 1); // a stub is shorter than its two markers
    char *end = kept;
    bool inside = false;
    for (const char *line = file->bytes; *line != '\0';) {
        size_t size = strcspn(line, "\n");
        size += line[size] == '\n';
        if (is_marker(line, BEGINS) || is_marker(line, ENDS)) {
            inside = is_marker(line, BEGINS);
            end = inside && line[0] == ' ' && !keeps_solution ? put_text(end, stub) : end;
        } else if (keeps_solution || !inside) {
            end = (char *)memcpy(end, line, size) + size;
        }
        line += size;
    }
    *end = '\0';
    free(file->bytes);
    *file = (file_entry){file->name, kept, (size_t)(end - kept)};
}

static bool add_part(file_set *files, const char *home, const char *part, const char *detail,
                     const char *name, failure *error) {
    return add_from_home(files, home, phrase_of("labs/%s/%s", part, detail).text, name, error);
}

bool add_lab_code(file_set *files, const char *home, const identity *who, bool solution,
                  failure *error) {
    const char *language = who->language.text;
    bool stock = strcmp(language, "other") != 0;
    bool good = add_part(files, home, "common", language, "", error) &&
                (!stock || !who->lab->has_given_code ||
                 add_part(files, home, "common/given", language, "", error)) &&
                (!stock || add_part(files, home, who->lab->name, language, "", error));
    for (size_t i = 0; good && i < files->count; i++) {
        if (strstr(files->entries[i].bytes, BEGINS) != NULL) {
            cut_solution(&files->entries[i], solution);
        }
    }
    return good;
}

static cJSON *json_identity(const identity *who) {
    cJSON *description = cJSON_CreateObject();
    json_set_number(description, "schema", 1);
    json_set_text(description, "lab", who->lab->name);
    json_set_text(description, "language", who->lab->stages ? who->language.text : NULL);
    json_set_text(description, "student", who->student.text);
    return description;
}

bool make_handout(file_set *files, const char *home, const identity *who, const char *secret,
                  bool solution, failure *error) {
    const char *name = who->lab->name;
    bool other = who->lab->stages != NULL && strcmp(who->language.text, "other") == 0;
    cJSON *description = json_identity(who);
    if (who->lab->stages == NULL) { // so that practice is on the cases in the folder
        json_set_number(description, "variant", (double)lab_seed(who, secret));
    }
    add_json(files, "lab.json", description);
    return (!(other && solution) ||
            REFUSE(error, "solution: there is one for c and for python only")) &&
           (who->lab->stages ? add_lab_code(files, home, who, solution, error)
                             : add_worksheet(files, lab_seed(who, secret), solution, error)) &&
           add_part(files, home, name, "README.md", "README.md", error) &&
           add_part(files, home, name, "pictures", "pictures", error) &&
           (!other || add_from_home(files, home, "labs/protocol.md", "protocol.md", error)) &&
           (!solution || add_part(files, home, name, "teacher.md", "teacher.md", error));
}
