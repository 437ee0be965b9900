// Finds the lab folder among what a student handed in, and reads its lab.json.
#include "grade/grade.h"

#include <stdlib.h>

enum { MOST_FOLDERS_DOWN = 2, LONGEST_DESCRIPTION = 1 << 20 };

static const field identity_fields[] = {
    {"schema", WHOLE, .low = 1, .high = 1}, {"lab", .kinds = TEXT | REQUIRED},
    {"language", .words = LANGUAGE_WORDS},  {"student", .kinds = TEXT | REQUIRED},
    {"variant", WHOLE, .high = 1e15},       {0},
};

// Students who edit lab.json often leave the quotes off an id of digits.
static bool take_identity(cJSON *description, submission *found) {
    const char *name = json_text(description, "lab");
    found->who.lab = name ? find_lab(name, &found->problem) : NULL;
    if (cJSON_IsNumber(json_get(description, "student"))) {
        json_set_text(description, "student",
                      phrase_of("%.16g", json_number(description, "student", 0)).text);
    }
    if (!check_fields(description, identity_fields, "key", &found->problem)) {
        return false;
    }
    const char *language = json_text(description, "language");
    found->who.language = phrase_of("%s", language ? language : "c");
    found->who.student = phrase_of("%.200s", json_text(description, "student"));
    found->variant = json_number(description, "variant", -1);
    return found->who.lab != NULL;
}

static submission read_submission(const char *folder) {
    submission found = {.folder = phrase_of("%s", folder)};
    phrase path = phrase_of("%s/lab.json", folder);
    size_t size = 0;
    char *text = NULL;
    cJSON *description = NULL;
    found.has_description = kind_of_entry(path.text, &size) == ENTRY_FILE;
    found.is_valid =
        (found.has_description ||
         REFUSE(&found.problem, "missing; hand in the whole folder that `lab new` made")) &&
        (size <= LONGEST_DESCRIPTION ||
         REFUSE(&found.problem, "it is over the limit of %d MB", LONGEST_DESCRIPTION >> 20)) &&
        read_bytes(path.text, &text, &size, &found.problem) &&
        json_parse_object(text, &description, &found.problem) && take_identity(description, &found);
    cJSON_Delete(description);
    free(text);
    return found;
}

static bool is_wanted(const submission *found, const lab *preferred) {
    return found->has_description && (preferred == NULL || found->who.lab == preferred);
}

static submission search(const char *folder, const lab *preferred, int depth) {
    submission best = read_submission(folder);
    listing inner;
    failure ignored;
    list_folder(folder, &inner, &ignored);
    for (size_t i = 0; depth > 0 && !is_wanted(&best, preferred) && i < inner.count; i++) {
        phrase path = phrase_of("%s/%s", folder, inner.names[i]);
        if (inner.names[i][0] != '.' && kind_of_entry(path.text, NULL) == ENTRY_FOLDER) {
            submission found = search(path.text, preferred, depth - 1);
            if (is_wanted(&found, best.has_description ? preferred : NULL)) {
                best = found;
            }
        }
    }
    listing_free(&inner);
    return best;
}

submission find_submission(const char *folder, const lab *preferred) {
    return search(folder, preferred, MOST_FOLDERS_DOWN);
}
