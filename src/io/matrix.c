// Pose matrices as text. Whether the numbers make a pose is for the caller to judge.
#include "io/io.h"
#include "io/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MATRIX_BYTES = 1 << 20, MAX_SIDE = 4 };

// What NumPy prints around the rows, as in "array([[1., 0.],", becomes blanks. JSON's "], [" and,
// within brackets, MATLAB's ";" end a row.
static void blank_out_brackets(char *text) {
    bool matlab = strchr(text, '[') != NULL && strchr(text, '[') == strrchr(text, '[');
    char *call = strstr(text, "array([");
    if (call != NULL) {
        memset(call, ' ', strlen("array("));
    }
    for (char *at = text; *at != '\0'; at++) {
        if (at[0] == ']' && at[1] == ')') {
            at[1] = ' ';
        }
        char *next = at + 1 + strspn(at + 1, ", ");
        if ((*at == ']' && *next == '[') || (*at == ';' && matlab)) {
            memset(at, ' ', (size_t)(next - at));
            *at = *next == '\n' || *next == '\r' ? ' ' : '\n';
        }
        if (*at == '[' || *at == ']') {
            *at = ' ';
        }
    }
}

static bool read_matrix_row(text_table *table, small_matrix *matrix, failure *error) {
    size_t line = table->lines.number;
    if (matrix->rows == MAX_SIDE || matrix->columns > MAX_SIDE) {
        return REFUSE(error,
                      "line %zu: a matrix has at most %d rows, each a line of up to %d numbers",
                      line, MAX_SIDE, MAX_SIDE);
    }
    const int columns[] = {table->first, table->first + 1, table->first + 2, table->first + 3};
    double *numbers = matrix->at[matrix->rows++];
    if (!table_read_row(table, columns, matrix->columns, numbers, error)) {
        return false;
    }
    for (int i = 0; i < matrix->columns; i++) {
        if (!isfinite(numbers[i])) {
            return REFUSE(error, "line %zu: column %d is not finite", line, columns[i] + 1);
        }
    }
    return true;
}

// KITTI writes the 3 x 4 numbers of a pose on one line.
static bool read_one_line(text_table *table, small_matrix *matrix, failure *error) {
    int count = matrix->columns;
    *matrix = (small_matrix){.rows = count / MAX_SIDE, .columns = MAX_SIDE};
    table_next_row(table);
    for (int i = 0; i < count; i++) {
        if (!table_read_row(table, (const int[]){table->first + i}, 1,
                            &matrix->at[i / MAX_SIDE][i % MAX_SIDE], error)) {
            return false;
        }
    }
    return table_next_row(table)
               ? REFUSE(error, "line %zu: this is a list of poses; give one", table->lines.number)
               : table_finish(table, error);
}

static bool parse_matrix(span text, small_matrix *matrix, failure *error) {
    text_table table;
    if (!table_open(text, &table, error)) {
        return false;
    }
    *matrix = (small_matrix){.columns = table.end - table.first};
    if (matrix->columns == 12 || matrix->columns == 16) {
        return read_one_line(&table, matrix, error);
    }
    while (table_next_row(&table)) {
        if (!read_matrix_row(&table, matrix, error)) {
            return false;
        }
    }
    if (matrix->rows < 2) {
        return REFUSE(error, "line %zu: a matrix needs at least 2 rows", table.first_line);
    }
    return table_finish(&table, error);
}

bool read_matrix(const char *path, small_matrix *matrix, failure *error) {
    char *text = NULL;
    if (!read_text(path, MAX_MATRIX_BYTES, &text, error)) {
        return false;
    }
    blank_out_brackets(text);
    bool read = parse_matrix(span_of(text), matrix, error);
    free(text);
    if (!read) {
        failure_add_context(error, path);
    }
    return read;
}
