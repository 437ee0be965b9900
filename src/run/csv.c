#include "run/csv.h"

#include "io/io.h"

#include <math.h>
#include <string.h>

// A spreadsheet drops the zeros of 007, rounds a long id, and takes 1-2 for a date.
static bool would_lose_digits(const char *text) {
    size_t size = strlen(text);
    return size > 1 && strspn(text, "0123456789-/") == size &&
           (text[0] == '0' || size > 11 || strpbrk(text, "-/") != NULL);
}

static void write_text(FILE *stream, const char *text) {
    char first = text[strspn(text, " \t\r\n")];
    bool marked = (first != '\0' && strchr("=+-@", first) != NULL) || would_lose_digits(text);
    if (!marked && strpbrk(text, ",;\"\t\r\n") == NULL) {
        fputs(text, stream);
        return;
    }
    fputs(marked ? "\"'" : "\"", stream);
    for (; *text != '\0'; text++) {
        if (*text == '"') {
            fputc('"', stream);
        }
        fputc(*text, stream);
    }
    fputc('"', stream);
}

static void write_cell(FILE *stream, const cJSON *value) {
    if (cJSON_IsNumber(value)) {
        char text[NUMBER_TEXT_SIZE];
        fputs(isfinite(value->valuedouble) ? format_number(value->valuedouble, text) : "", stream);
    } else if (cJSON_IsString(value)) {
        write_text(stream, value->valuestring);
    } else if (value != NULL) {
        char *text = json_print_line(value);
        write_text(stream, text);
        cJSON_free(text);
    }
}

void write_csv(FILE *stream, const cJSON *rows) {
    const cJSON *columns = rows->child ? rows->child->child : NULL;
    for (const cJSON *column = columns; column != NULL; column = column->next) {
        write_text(stream, column->string);
        fputc(column->next ? ',' : '\n', stream);
    }
    for (const cJSON *row = rows->child; row != NULL; row = row->next) {
        for (const cJSON *column = columns; column != NULL; column = column->next) {
            write_cell(stream, json_get(row, column->string));
            fputc(column->next ? ',' : '\n', stream);
        }
    }
}

bool write_csv_file(const cJSON *rows, const char *path, failure *error) {
    output_file file;
    if (!output_open(path, &file, error)) {
        return false;
    }
    write_csv(file.stream, rows);
    return output_commit(&file, error);
}
