#include "io/table.h"

#include "io/number.h"

#include <inttypes.h>
#include <string.h>

// ---- Above the data ----------------------------------------------------------------------------

static bool has_content(span line) {
    for (const char *at = line.begin; at < line.end; at++) {
        if (strchr(" \t,;\"", *at) == NULL) {
            return true;
        }
    }
    return false;
}

static bool starts_with_two_numbers(span line) {
    text_row row;
    split_row(line, choose_separator(line), &row);
    return row.end - row.first >= 2 && is_number(row.fields[row.first]) &&
           is_number(row.fields[row.first + 1]);
}

static void adopt_first_row(text_table *table, span line, size_t line_number) {
    table->separator = choose_separator(line);
    // A header's own separator is the better guide, as cells below it may hold words or nothing.
    if (table->header_line != 0 && table->header.separator != ' ') {
        split_row(line, table->header.separator, &table->row);
        if (table->row.count == table->header.count) {
            table->separator = table->header.separator;
        }
    }
    split_row(line, table->separator, &table->row);
    table->first_line = line_number;
    table->count = table->row.count;
    table->first = table->row.first;
    table->end = table->row.end;
}

static bool header_fits(const text_table *table) {
    return table->end <= table->header.count && table->header.count <= table->count;
}

static void doubt(text_table *table, size_t line, const char *reason) {
    if (table->doubt == NULL) {
        table->doubt_line = line;
        table->doubt = reason;
    }
}

// Where the first column holds labels, one may begin with #.
static void doubt_comment(text_table *table, span line, size_t line_number) {
    const int *columns = table->header.column;
    if (table->header_line == 0 || columns[X] == 0 || columns[Y] == 0 || columns[Z] == 0 ||
        is_empty(line) || is_blank(*line.begin)) {
        return;
    }
    text_row row;
    split_row(line, table->header.separator, &row);
    if (row.end == table->header.count && is_number(row.fields[columns[X]]) &&
        is_number(row.fields[columns[Y]])) {
        doubt(table, line_number,
              "this may be a comment or a point; put a blank after the # of a comment, or the "
              "label in quotes");
    }
}

// NumPy and CloudCompare write the header as a comment, but a remark may mention x too.
static void weigh_comment_header(text_table *table) {
    const int *columns = table->header.column;
    if (header_fits(table)) {
        return;
    }
    if (table->header.count <= table->count + 1 &&
        (columns[X] != 0 || columns[Y] != 1 || columns[Z] > 2)) {
        doubt(table, table->header_line,
              "this names x and y, but not one name for each column; mend it or remove it");
    }
    table->header_line = 0;
}

// The data starts under the header or, without one, at a line that starts with two numbers.
// Leaves table->lines just before it.
static bool find_first_row(text_table *table) {
    bool under_header = false;
    span line;
    for (line_reader ahead = table->lines; next_line(&ahead, &line); table->lines = ahead) {
        bool is_comment = strip_comment(&line);
        if (is_comment && under_header) {
            doubt_comment(table, line, ahead.number);
        }
        if (!has_content(line) || (is_comment && under_header)) {
            continue;
        }
        if (parse_header(line, &table->header)) {
            table->header_line = ahead.number;
            under_header = !is_comment;
        } else if (!is_comment && (under_header || starts_with_two_numbers(line))) {
            adopt_first_row(table, line, ahead.number);
            if (!under_header && table->header_line != 0) {
                weigh_comment_header(table);
            }
            if (table->separator == ',' && table->header_line == 0 && mixes_commas(line)) {
                doubt(table, ahead.number,
                      "its commas may be decimal marks or separators; use semicolons between the "
                      "columns");
            }
            table->begins_with_numbering = table->header_line == 0 && starts_with(line, "0,1,2") &&
                                           memchr(line.begin, '.', span_length(line)) == NULL &&
                                           span_length(line) == 2 * (size_t)table->count - 1;
            return true;
        }
    }
    return false;
}

static bool is_mostly_digits(span line) {
    size_t digits = 0;
    size_t letters = 0;
    for (const char *at = line.begin; at < line.end; at++) {
        digits += is_digit(*at);
        letters += (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
    }
    return digits > 2 * letters;
}

// Skipping a damaged row as if it were a title would lose a point, or shift a whole matrix.
static bool check_title(text_table *table, span line, size_t line_number, failure *error) {
    text_row row;
    split_row(line, table->separator, &row);
    int width = row.end - row.first;
    if (width == 1 && parse_count(row.fields[row.first], &table->declared_rows)) {
        table->count_line = line_number;
        return true;
    }
    int numbers = count_numbers(&row);
    bool has_shape_of_data =
        width == table->end - table->first || (row.end == table->end && width > 1);
    if (has_shape_of_data && numbers == 0) {
        table->other_names_line = line_number;
    }
    if ((has_shape_of_data && numbers > 0) || (numbers >= 2 && 2 * numbers >= width) ||
        is_mostly_digits(line)) {
        return REFUSE(error,
                      "line %zu: \"%s\" is not a row of numbers; mend it or, if it is a title, "
                      "start it with #",
                      line_number, excerpt(line).text);
    }
    return true;
}

// Whatever stands above a header is a title, so only the lines between it and the data count.
static bool check_titles(text_table *table, line_reader lines, failure *error) {
    span line;
    while (next_line(&lines, &line) && lines.number < table->first_line) {
        if (lines.number > table->header_line && !strip_comment(&line) && has_content(line) &&
            !check_title(table, line, lines.number, error)) {
            return false;
        }
    }
    return true;
}

static bool refuse_without_data(line_reader lines, size_t header_line, failure *error) {
    span line;
    while (next_line(&lines, &line)) {
        if (lines.number > header_line && !strip_comment(&line) && has_content(line)) {
            return REFUSE(error,
                          "line %zu: \"%s\" does not start with two numbers, nor does any other "
                          "line, and no header names the columns x and y",
                          lines.number, excerpt(line).text);
        }
    }
    return REFUSE(error, "the file has no rows of numbers");
}

bool table_open(span file, text_table *table, failure *error) {
    line_reader start = {.rest = skip_byte_order_mark(file)};
    *table = (text_table){.lines = start};
    if (!check_is_text(file, error)) {
        return false;
    }
    if (!find_first_row(table)) {
        return refuse_without_data(start, table->header_line, error);
    }
    if (table->count > MAX_COLUMNS) {
        return REFUSE(error, "line %zu: more than %d columns", table->first_line, MAX_COLUMNS);
    }
    return check_titles(table, start, error);
}

// ---- The data ----------------------------------------------------------------------------------

// More cells than the first row has can only be further tabs, typed to line the numbers up.
static bool is_aligned_by_tabs(const text_table *table, span line) {
    return table->separator == '\t' && table->header_line == 0 && table->row.end > table->end &&
           memchr(line.begin, ' ', span_length(line)) == NULL;
}

bool table_next_row(text_table *table) {
    span line;
    while (next_line(&table->lines, &line)) {
        uint64_t further = 0;
        if (strip_comment(&line)) {
            doubt_comment(table, line, table->lines.number);
        } else if (table->count_line != 0 && table->rows_read == table->declared_rows &&
                   parse_count(trim(line), &further)) {
            table->declared_rows += further; // the next scan of a PTS file
        } else if (has_content(line)) {
            split_row(line, table->separator, &table->row);
            if (is_aligned_by_tabs(table, line)) {
                split_row(line, ' ', &table->row);
            }
            table->rows_read++;
            return true;
        }
    }
    return false;
}

// Under a header any cell may be empty. Without one, only the first row shows the columns.
static int width_of(const text_table *table) {
    return table->header_line != 0 ? table->header.count : table->end;
}

bool table_next_plain_row(text_table *table, int count, double *numbers) {
    plain_row shape = {table->separator, width_of(table), count};
    bool settled = table->point_line != 0 && table->first == 0;
    bool read = settled && next_plain_row(&table->lines, shape, numbers);
    table->rows_read += read;
    return read;
}

// True for 1,234 and false for 0,123, 1234,567 and 1,23.
static bool could_group_thousands(span number) {
    while (!is_digit(*number.begin)) { // the sign
        number.begin++;
    }
    size_t length = span_length(number);
    return length >= 5 && length <= 7 && number.end[-4] == ',' && *number.begin != '0';
}

static bool read_cell(text_table *table, int column, double *number, failure *error) {
    size_t line = table->lines.number;
    if (column >= table->row.end || is_empty(table->row.fields[column])) {
        return REFUSE(error, "line %zu: column %d is empty", line, column + 1);
    }
    span field = table->row.fields[column];
    char mark = '\0';
    if (!parse_marked_number(field, number, &mark)) {
        return REFUSE(error, "line %zu: \"%s\" in column %d is not a number", line,
                      excerpt(field).text, column + 1);
    }
    if (mark == '.') {
        table->point_line = line;
    } else if (mark == ',') {
        table->comma_line = line;
        table->comma_is_decimal |= table->separator == ';' || !could_group_thousands(field);
    }
    if (table->point_line != 0 && table->comma_line != 0) {
        return REFUSE(error,
                      "line %zu has a number with a point and line %zu one with a comma; use one "
                      "decimal mark and no thousands separators",
                      table->point_line, table->comma_line);
    }
    return true;
}

static bool check_shape(const text_table *table, failure *error) {
    const text_row *row = &table->row;
    size_t line = table->lines.number;
    bool named = table->header_line != 0;
    int width = width_of(table);
    if (row->count < width || row->end > width) {
        return REFUSE(error, "line %zu: expected %d columns as on line %zu, but found %d", line,
                      width, named ? table->header_line : table->first_line, row->end);
    }
    return named || row->first >= table->first ||
           REFUSE(error, "line %zu: column %d is empty, unlike on line %zu", table->first_line,
                  row->first + 1, line);
}

bool table_read_row(text_table *table, const int *columns, int count, double *numbers,
                    failure *error) {
    if (!check_shape(table, error)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!read_cell(table, columns[i], &numbers[i], error)) {
            return false;
        }
    }
    return true;
}

bool table_finish(const text_table *table, failure *error) {
    if (table->doubt != NULL) {
        return REFUSE(error, "line %zu: %s", table->doubt_line, table->doubt);
    }
    if (table->begins_with_numbering && table->point_line != 0) {
        return REFUSE(error,
                      "line %zu: 0,1,2 may be a point or the columns' numbers, as pandas writes "
                      "them; write 0.0,1,2 or x,y,z",
                      table->first_line);
    }
    if (table->comma_line != 0 && !table->comma_is_decimal) {
        return REFUSE(error,
                      "line %zu: a comma as in 1,234 may mark decimals or thousands; use a decimal "
                      "point, or semicolons between the columns",
                      table->comma_line);
    }
    if (table->count_line != 0 && table->declared_rows != table->rows_read) {
        return REFUSE(error, "line %zu: the count is %" PRIu64 ", but %zu rows follow",
                      table->count_line, table->declared_rows, table->rows_read);
    }
    return true;
}
