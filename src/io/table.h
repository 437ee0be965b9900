// Rows of numbers in text as people and spreadsheets save it, for clouds and matrices alike.
#ifndef IO_TABLE_H
#define IO_TABLE_H

#include "io/row.h"

#include <stdint.h>

// Each `_line` member is a line number, or 0 if the text has no such line.
typedef struct {
    line_reader lines;
    char separator;
    text_row row; // the current one, on line lines.number
    size_t rows_read;

    size_t first_line; // the first row of data, whose shape all others must have
    int count, first, end;

    size_t header_line; // names x and y
    table_header header;
    size_t other_names_line; // has a word for each column, but not x and y
    size_t count_line;       // holds only the number of rows, as in PTS
    uint64_t declared_rows;

    size_t point_line, comma_line; // of a number with a decimal point, and of one with a comma
    bool comma_is_decimal;         // some number cannot be read with a thousands separator

    size_t doubt_line; // the first that can be read in two ways
    const char *doubt;
    bool begins_with_numbering;
} text_table;

// Reads what comes before the data. Afterwards there is at least one row.
bool table_open(span file, text_table *table, failure *error);

// Moves to the next row that has content. False at the end.
bool table_next_row(text_table *table);

// The quick way through a clean file: reads the first `count` columns of the next row, if that
// needs none of the checks below. Otherwise it returns false and stays where it is.
bool table_next_plain_row(text_table *table, int count, double *numbers);

// Reads `count` numbers from these columns of the current row. Refuses a ragged row.
bool table_read_row(text_table *table, const int *columns, int count, double *numbers,
                    failure *error);

// The checks that need all rows.
bool table_finish(const text_table *table, failure *error);

#endif
