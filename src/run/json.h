// cJSON, with its traps closed: duplicate keys, letter case, and numbers that lose digits.
#ifndef RUN_JSON_H
#define RUN_JSON_H

#include "core/icplab.h"
#include "io/failure.h"

#include <cJSON.h>
#include <stdio.h>

enum { JSON_SIZE_LIMIT = 64 << 20 };

// A syntax error is refused with its line and column, and a duplicate key with its name.
bool json_parse(const char *text, cJSON **value, failure *error);
bool json_read_object(const char *path, size_t size_limit, cJSON **object, failure *error);
bool json_parse_object(const char *text, cJSON **object, failure *error);
bool json_parse_file_text(char *text, cJSON **object, failure *error); // skips a title and comments

// Text for the caller to free, in which every number reads back exactly, and NaN and infinity are
// null. The numbers of `value` are turned into that text on the way.
char *json_print(cJSON *value);
char *json_print_line(const cJSON *value); // the same on one line, and `value` stays as it is
bool json_write(cJSON *value, FILE *stream, failure *error);
bool json_write_file(cJSON *value, const char *path, failure *error);

// Null counts as absent.
cJSON *json_get(const cJSON *object, const char *key);
const char *json_text(const cJSON *object, const char *key); // NULL if it is no string
double json_number(const cJSON *object, const char *key, double absent);
bool json_flag(const cJSON *object, const char *key);
bool json_is_word(const cJSON *object, const char *key, const char *word);

// Adds or replaces, and takes over `value`.
void json_set(cJSON *object, const char *key, cJSON *value);
void json_set_number(cJSON *object, const char *key, double number);
void json_set_count(cJSON *object, const char *key, size_t count);
void json_set_text(cJSON *object, const char *key, const char *text); // NULL gives null
void json_set_all(cJSON *object, const cJSON *from);

// A new object with copies of those of the keys, a list of words, that `from` has.
cJSON *json_pick(const cJSON *from, const char *keys);

// Reads a list of at most `capacity` numbers and returns its length, or -1 for anything else.
int json_read_numbers(const cJSON *list, double *numbers, int capacity);
// Reads [x, y] or [x, y, z] and returns its length, or 0 for anything else.
int json_read_vector(const cJSON *list, icp_vector *vector);
cJSON *json_vector(icp_vector vector, int dimension);

// A long list as one piece of text, since a cJSON node per number would take 100 bytes each.
typedef void row_reader(const void *context, size_t row, double numbers[3]);
cJSON *json_table(const void *context, size_t rows, int columns, row_reader *read_row);

#endif
