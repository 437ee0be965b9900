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

// Tabs count as plain blanks where they align text by hand. They separate cells, which may then be
// empty, where they stand singly and alone, or where a cell has a space inside. That keeps
// "1 234,5" one faulty number instead of two good ones.
static bool needs_tabs(span line) {
    text_row row;
    split_row(line, '\t', &row);
    bool single = row.first == 0 && memchr(line.begin, ' ', span_length(line)) == NULL;
    for (int i = row.first; i < row.end; i++) {
        if (memchr(row.fields[i].begin, ' ', span_length(row.fields[i])) != NULL) {
            return row.end - row.first > 1;
        }
        single &= i > Z || !is_empty(row.fields[i]);
    }
    return single && row.end > 1;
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

// Between blanks, a unit such as [m] is no column, and neither is a label such as "columns:".
static void keep_names(text_row *row) {
    int kept = 0;
    for (int i = 0; i < row->end; i++) {
        span word = row->fields[i];
        row->fields[kept] = word;
        kept += is_empty(word) || (*word.begin != '[' && *word.begin != '(');
        kept = !is_empty(word) && word.end[-1] == ':' ? 0 : kept;
    }
    row->first = 0;
    row->end = kept;
}

static bool names_height(span name) {
    return is_named(name, "elevation") || is_named(name, "elev") || is_named(name, "height") ||
           is_named(name, "altitude") || is_named(name, "alt");
}

static table_header find_axes(span line, char separator) {
    text_row row;
    split_row(line, separator, &row);
    if (separator == ' ') {
        keep_names(&row);
    }
    table_header header = {.count = row.end, .separator = separator};
    int height = NO_COLUMN;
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
        height = height == NO_COLUMN && names_height(row.fields[i]) ? i : height;
        header.is_prose |= separator == ' ' && is_word(row.fields[i], "and");
    }
    header.column[Z] = header.column[Z] == NO_COLUMN ? height : header.column[Z];
    return header;
}

bool parse_header(span line, table_header *header) {
    for (size_t i = 0; i < sizeof SEPARATORS; i++) {
        table_header found = find_axes(line, SEPARATORS[i]);
        if (found.column[X] != NO_COLUMN && found.column[Y] != NO_COLUMN && !found.is_prose) {
            *header = found;
            return true;
        }
    }
    return false;
}

bool mixes_commas(span line) {
    int tight = 0;
    int spaced = 0;
    for (const char *at = line.begin; at + 1 < line.end; at++) {
        tight += at[0] == ',' && is_digit(at[1]);
        spaced += at[0] == ',' && is_blank(at[1]);
    }
    return spaced > 0 && tight == spaced + 1 && memchr(line.begin, '.', span_length(line)) == NULL;
}
