// The one line splitter: text into lines, lines into fields. Nothing is copied or changed.
#ifndef IO_TEXT_H
#define IO_TEXT_H

#include "io/failure.h"

#include <stddef.h>
#include <string.h>

// A stretch of memory that belongs to someone else. No NUL follows it.
typedef struct {
    const char *begin, *end;
} span;

static inline size_t span_length(span text) {
    return (size_t)(text.end - text.begin);
}

static inline bool is_empty(span text) {
    return text.begin == text.end;
}

// Unlike those of <ctype.h>, these do not depend on the locale.
static inline bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

// A blank that does not itself separate fields.
static inline bool is_padding(char character, char separator) {
    return character == ' ' || (character == '\t' && separator != '\t');
}

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

// Copies the text and its NUL to `end`, and returns where the NUL is.
static inline char *put_text(char *end, const char *text) {
    size_t size = strlen(text);
    return (char *)memcpy(end, text, size + 1) + size;
}

span span_of(const char *text);
span trim(span text);

// Both ignore the letter case of `text`; the second argument is in lower case.
bool starts_with(span text, const char *prefix);
bool is_word(span text, const char *word);

// The start of a text in printable ASCII, to quote in a message.
typedef struct {
    char text[44];
} text_excerpt;
text_excerpt excerpt(span text);

span skip_byte_order_mark(span file);
bool check_is_text(span file, failure *error); // refuses UTF-16 and binary data

typedef struct {
    span rest;
    size_t number; // of the line last returned, from 1
} line_reader;

// Takes exactly one LF, CRLF or CR, as binary data that follows may start with such a byte.
static inline bool take_line_ending(span *text) {
    const char *begin = text->begin;
    if (!is_empty(*text) && *text->begin == '\r') {
        text->begin++;
    }
    if (!is_empty(*text) && *text->begin == '\n') {
        text->begin++;
    }
    return text->begin > begin;
}

// Takes one line and its ending. False at the end of the text.
bool next_line(line_reader *lines, span *line);
bool next_filled_line(line_reader *lines, span *line); // skips blank lines

// Takes the next run of characters without a blank. It is empty at the end of the line.
span next_word(span *line);

// Takes the next field, without its padding and quotes. The separator ' ' stands for any run of
// blanks. Returns whether another field follows.
bool next_field(span *line, char separator, span *field);

#endif
