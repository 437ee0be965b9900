#include "run/words.h"

#include "io/memory.h"

#include "core/statistics.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 60 };

phrase phrase_of(const char *format, ...) {
    phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

void append(phrase *to, const char *format, ...) {
    size_t used = strlen(to->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(to->text + used, sizeof to->text - used, format, arguments);
    va_end(arguments);
}

bool take_word(const char **list, phrase *word) {
    *list += strspn(*list, " ,");
    size_t size = strcspn(*list, " ,");
    word->text[0] = '\0';
    append(word, "%.*s", (int)smaller(size, LONGEST_WORD), *list);
    *list += size;
    return size > 0;
}

int word_index(const char *list, const char *word) {
    size_t wanted = strlen(word);
    list += strspn(list, " ,");
    for (int index = 0; *list != '\0'; index++) {
        size_t size = strcspn(list, " ,");
        if (size == wanted && memcmp(list, word, size) == 0) {
            return index;
        }
        list += size + strspn(list + size, " ,");
    }
    return -1;
}

phrase word_at(const char *list, int index) {
    phrase word = {""};
    while (index-- >= 0) {
        take_word(&list, &word);
    }
    return word;
}

phrase list_of_choices(const char *list) {
    phrase choices = {""};
    for (phrase word; take_word(&list, &word);) {
        const char *joint = list[strspn(list, " ")] ? ", " : " or ";
        append(&choices, "%s%s", choices.text[0] ? joint : "", word.text);
    }
    return choices;
}

// Levenshtein's distance, blind to letter case: how many letters must be added, dropped or changed.
static size_t edit_distance(const char *typed, const char *known) {
    size_t size = strlen(known);
    size_t row[LONGEST_WORD + 1] = {0};
    for (size_t j = 0; j <= size; j++) {
        row[j] = j;
    }
    for (size_t i = 0; typed[i] != '\0' && i < LONGEST_WORD; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= size; j++) {
            size_t changed = diagonal + (tolower((unsigned char)typed[i]) != known[j - 1]);
            diagonal = row[j];
            row[j] = smaller(changed, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[size];
}

// A word cut short or run on, such as "iterations" or "voxel_size", counts as one slip.
static size_t slips_between(const char *typed, const char *known) {
    bool related = smaller(strlen(typed), strlen(known)) >= 3 &&
                   (strstr(known, typed) || strstr(typed, known));
    size_t edits = edit_distance(typed, known);
    return related ? smaller(2 * edits, 3) : 2 * edits;
}

bool refuse_unknown(const char *what, const char *word, const char *list, failure *error) {
    phrase nearest = {""};
    size_t fewest = SIZE_MAX;
    const char *rest = list;
    for (phrase known; take_word(&rest, &known);) {
        size_t slips = slips_between(word, known.text);
        if (slips < fewest) {
            fewest = slips;
            nearest = known;
        }
    }
    if (fewest <= strlen(word) && word[0] != '\0') {
        return REFUSE(error, "unknown %s \"%.80s\"; did you mean \"%s\"?", what, word,
                      nearest.text);
    }
    return REFUSE(error, "unknown %s \"%.80s\"; use %s", what, word, list_of_choices(list).text);
}

phrase word_after(const char *list, const char *word, int direction) {
    int count = 1;
    while (word_at(list, count).text[0] != '\0') {
        count++;
    }
    return word_at(list, ((word ? word_index(list, word) : 0) + direction + count) % count);
}

// In single quotes a shell takes everything as it stands, except a single quote.
char *shell_word(const char *text) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/";
    if (text[strspn(text, plain)] == '\0') {
        return copy_text(text);
    }
    char *word = allocate_zeroed(4 * strlen(text) + 3, 1);
    char *end = word;
    *end++ = '\'';
    for (; *text != '\0'; text++) {
        end += *text == '\'' ? snprintf(end, 4, "'\\'") : 0;
        *end++ = *text;
    }
    *end = '\'';
    return word;
}
