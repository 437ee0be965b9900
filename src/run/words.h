// Lists of words, such as "none huber cauchy", and help with typing them.
#ifndef RUN_WORDS_H
#define RUN_WORDS_H

#include "io/failure.h"

#include <stddef.h>

typedef struct {
    char text[1024];
} phrase;

// Both format like printf. What does not fit is cut off.
phrase phrase_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
void append(phrase *to, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Copies the next word, skipping blanks and commas, and moves past it. Returns false at the end.
bool take_word(const char **list, phrase *word);

// The word's place in the list, or -1.
int word_index(const char *list, const char *word);
phrase word_at(const char *list, int index); // empty past the end

phrase word_after(const char *list, const char *word, int direction); // 1 or -1, round the ends

// The text as one word for a shell, in quotes if it needs them. The caller frees it.
char *shell_word(const char *text);

// "a, b or c"
phrase list_of_choices(const char *list);

// Refuses a word that is not in the list, and names the one most like it. Always returns false.
bool refuse_unknown(const char *what, const char *word, const char *list, failure *error);

#endif
