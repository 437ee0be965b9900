#include "io/row.h"

#include "io/number.h"

#include <string.h>

static const char SEPARATORS[] = {';', '\t', ',', ' '};

void split_row(span line, char separator, text_row *row) {
    int count = 0;
    int first = 0;
    int end = 0;
    bool more = true;
    while (more && count < MAX_COLUMNS) {
        more = next_field(&line, separator, &row->fields[count]);
        if (!is_empty(row->fields[count])) {
            first = end == 0 ? count : first;
            end = count + 1;
        }
        count++;
    }
    row->count = count + more;
    row->first = first;
    row->end = end;
}

bool is_number(span field) {
    double number = 0;
    char mark = '\0';
    return parse_marked_number(field, &number, &mark);
}

int count_numbers(const text_row *row) {
    int numbers = 0;
    for (int i = row->first; i < row->end; i++) {
        numbers += is_number(row->fields[i]);
    }
    return numbers;
}

// Tabs count as plain blanks, as in text aligned by hand, unless a cell has a space inside.
// That keeps "1 234,5" one faulty number instead of two good ones.
static bool needs_tabs(span line) {
    text_row row;
    split_row(line, '\t', &row);
    for (int i = row.first; i < row.end; i++) {
        if (memchr(row.fields[i].begin, ' ', span_length(row.fields[i])) != NULL) {
            return row.end - row.first > 1;
        }
    }
    return false;
}

char choose_separator(span line) {
    char best = ' ';
    int best_score = -2 * MAX_COLUMNS;
    for (size_t i = 0; i < sizeof SEPARATORS; i++) {
        text_row row;
        split_row(line, SEPARATORS[i], &row);
        // The most numbers win, and then the fewest other fields.
        int score = count_numbers(&row) * 2 * MAX_COLUMNS - (row.end - row.first);
        if (score > best_score) {
            best = SEPARATORS[i];
            best_score = score;
        }
    }
    if (is_blank(best)) {
        return needs_tabs(line) ? '\t' : ' ';
    }
    return best;
}

// A failed formula in the first column must not turn its row into a comment.
static bool is_spreadsheet_error(span text) {
    static const char *const ERRORS[] = {"#n/a", "#value!", "#div/0!", "#ref!", "#num!", "#name?"};
    for (size_t i = 0; i < sizeof ERRORS / sizeof *ERRORS; i++) {
        if (starts_with(text, ERRORS[i])) {
            return true;
        }
    }
    return false;
}

bool strip_comment(span *line) {
    span text = trim(*line);
    if (is_empty(text)) {
        return false;
    }
    char first = *text.begin;
    if (first == '%' || (first == '#' && !is_spreadsheet_error(text)) ||
        (first == '/' && starts_with(text, "//"))) {
        line->begin = text.begin + (first == '/' ? 2 : 1);
        return true;
    }
    const char *hash = memchr(text.begin + 1, '#', span_length(text) - 1);
    if (hash != NULL && is_blank(hash[-1]) && starts_with((span){hash, text.end}, "# ") &&
        memchr(text.begin, '"', (size_t)(hash - text.begin)) == NULL) {
        line->end = hash;
    }
    return false;
}

static table_header find_axes(span line, char separator) {
    text_row row;
    split_row(line, separator, &row);
    table_header header = {.count = row.end, .separator = separator};
    for (channel which = X; which < CHANNELS; which++) {
        header.column[which] = NO_COLUMN;
    }
    for (int i = row.first; i < row.end; i++) {
        channel named = channel_named(row.fields[i]);
        if (named != NO_CHANNEL && header.column[named] == NO_COLUMN) {
            header.column[named] = i;
        } else if (named <= Z) {
            header.repeats_axis = true;
        }
    }
    return header;
}

bool parse_header(span line, table_header *header) {
    for (size_t i = 0; i < sizeof SEPARATORS; i++) {
        table_header found = find_axes(line, SEPARATORS[i]);
        if (found.column[0] != NO_COLUMN && found.column[1] != NO_COLUMN) {
            *header = found;
            return true;
        }
    }
    return false;
}
