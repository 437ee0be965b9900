// One line of a text table: its fields, its separator, and whether it is a comment.
#ifndef IO_ROW_H
#define IO_ROW_H

#include "io/channels.h"

enum { MAX_COLUMNS = 512, NO_COLUMN = -1 };

typedef struct {
    span fields[MAX_COLUMNS];
    int count; // MAX_COLUMNS + 1 if there are too many to keep
    // Spreadsheets pad rows with empty cells. Those before `first` and from `end` on are empty.
    int first, end;
} text_row;

void split_row(span line, char separator, text_row *row);
bool is_number(span field);
int count_numbers(const text_row *row);

// The separator that makes the most sense of a line of numbers: ' ', '\t', ';' or ','.
char choose_separator(span line);

// Such as "1,5, 2,5", which may be two numbers or four.
bool mixes_commas(span line);

// If the line is a comment, takes its marker off and returns true.
// Otherwise takes off any " # comment" at its end.
bool strip_comment(span *line);

typedef struct {
    int column[CHANNELS]; // or NO_COLUMN
    int count;            // of all columns, up to the last that has a name
    char separator;
    bool repeats_axis;
    bool is_prose; // such as "with x and y in metres"
} table_header;

// False unless the line names at least the columns x and y.
bool parse_header(span line, table_header *header);

#endif
