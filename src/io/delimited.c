// Clouds as text with one point on each line: CSV, TSV, XYZ and PTS.
#include "io/formats.h"
#include "io/number.h"
#include "io/table.h"

#include <math.h>

// Without a header, the coordinates are the first two or three columns.
static bool find_coordinates(const text_table *table, int columns[CHANNELS], failure *error) {
    bool named = table->header_line != 0;
    if (named && table->header.repeats_axis) {
        return REFUSE(error, "line %zu: the header names x, y or z twice", table->header_line);
    }
    if (!named && table->other_names_line != 0) {
        return REFUSE(error,
                      "line %zu: the header has no columns x and y; name the coordinates x, y and "
                      "z, or start the line with # if they come first",
                      table->other_names_line);
    }
    for (channel which = X; which < CHANNELS; which++) {
        int unnamed = which <= Z && table->first + (int)which < table->end
                          ? table->first + (int)which
                          : NO_COLUMN;
        columns[which] = named ? table->header.column[which] : unnamed;
    }
    return true;
}

// A normal or a time that is missing or no number is no reason to lose the point.
static bool read_row_with_care(text_table *table, const int columns[CHANNELS], double at[CHANNELS],
                               failure *error) {
    for (channel which = NORMAL_X; which < CHANNELS; which++) {
        char mark = '\0';
        if (columns[which] != NO_COLUMN &&
            (columns[which] >= table->row.end ||
             !parse_marked_number(table->row.fields[columns[which]], &at[which], &mark))) {
            at[which] = NAN;
        }
    }
    return table_read_row(table, columns, columns[Z] == NO_COLUMN ? 2 : 3, at, error);
}

bool read_delimited(span file, loaded_cloud *loaded, failure *error) {
    text_table table;
    int columns[CHANNELS];
    if (!table_open(file, &table, error) || !find_coordinates(&table, columns, error)) {
        return false;
    }
    unsigned channels = 0;
    int last = 0;
    for (channel which = X; which < CHANNELS; which++) {
        channels |= (unsigned)(columns[which] != NO_COLUMN) << which;
        last = columns[which] > last ? columns[which] : last;
    }
    double zero_and_cells[1 + MAX_COLUMNS] = {0};
    double *cells = zero_and_cells + 1; // so that NO_COLUMN reads as zero
    for (size_t capacity = 0;;) {
        double at[CHANNELS] = {0};
        if (table_next_plain_row(&table, last + 1, cells)) {
            for (channel which = X; which < CHANNELS; which++) {
                at[which] = cells[columns[which]];
            }
        } else if (!table_next_row(&table)) {
            return table_finish(&table, error);
        } else if (!read_row_with_care(&table, columns, at, error)) {
            return false;
        }
        if (!append_point(loaded, channels, &capacity, at, error)) {
            return false;
        }
    }
}
