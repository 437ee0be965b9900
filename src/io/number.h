// Text to numbers, whatever the locale. The whole text must be the number.
#ifndef IO_NUMBER_H
#define IO_NUMBER_H

#include "io/text.h"

#include <stdint.h>

// A decimal number, rounded to the nearest double, or nan, inf or infinity.
bool parse_number(span text, double *number);

// For a word between blanks, where a comma can only be a decimal mark. The message names the line.
bool read_number(span text, size_t line, double *number, failure *error);

// Also takes a decimal comma between digits. *mark becomes '.', ',' or, without either, '\0'.
bool parse_marked_number(span text, double *number, char *mark);

// A whole number without a sign.
bool parse_count(span text, uint64_t *count);

// A line of `fields` fields, of which the first `numbers` are numbers with a decimal point.
typedef struct {
    char separator; // as for next_field
    int fields, numbers;
} plain_row;

// A shortcut that reads such a line in one pass, about three times as fast as splitting it first.
// For any other line it returns false and takes nothing, which leaves that line to the splitter.
bool next_plain_row(line_reader *lines, plain_row shape, double *numbers);

#endif
