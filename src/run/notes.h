// The "notes" of a result: a list of sentences on what was assumed, changed or passed over.
#ifndef RUN_NOTES_H
#define RUN_NOTES_H

#include "run/json.h"
#include "run/words.h"

static inline void add_note(cJSON *notes, phrase note) {
    cJSON_AddItemToArray(notes, cJSON_CreateString(note.text));
}

// Copies those of `more`, which may be NULL.
static inline void add_notes(cJSON *notes, const cJSON *more) {
    for (const cJSON *note = more ? more->child : NULL; note != NULL; note = note->next) {
        cJSON_AddItemToArray(notes, cJSON_Duplicate(note, true));
    }
}

#endif
