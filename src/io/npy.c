// NumPy's .npy: a Python dictionary that describes one array, and then its bytes.
#include "io/formats.h"
#include "io/number.h"
#include "io/records.h"

#include <math.h>
#include <string.h>

enum { MAX_SHAPE = 3, MOST_COLUMNS = 16 };

typedef struct {
    uint64_t sizes[MAX_SHAPE];
    int count;
} shape;

static bool take(span *text, const char *expected) {
    *text = trim(*text);
    bool there = starts_with(*text, expected);
    text->begin += there ? strlen(expected) : 0;
    return there;
}

static bool take_quoted(span *text, span *inside) {
    const char *closing = take(text, "'") ? memchr(text->begin, '\'', span_length(*text)) : NULL;
    *inside = (span){text->begin, closing ? closing : text->begin};
    text->begin = closing ? closing + 1 : text->begin;
    return closing != NULL;
}

// Such as (100, 3), or (100L, 3L) from Python 2.
static bool take_shape(span *text, shape *found) {
    *found = (shape){.count = 0};
    bool good = take(text, "(");
    while (good && !take(text, ")")) {
        span digits = {text->begin, text->begin};
        while (digits.end < text->end && is_digit(*digits.end)) {
            digits.end++;
        }
        text->begin = digits.end;
        good = found->count < MAX_SHAPE && parse_count(digits, &found->sizes[found->count++]);
        take(text, "l");
        take(text, ",");
    }
    return good;
}

static double product(shape given, int end) {
    double all = 1;
    for (int i = 0; i < end; i++) {
        all *= (double)given.sizes[i];
    }
    return all;
}

// Such as '<f4'. Padding, text and dates, as in '<M8[ns]', are so many single bytes.
static bool take_type(span *text, record_field *field, failure *error) {
    span code;
    uint64_t size = 0;
    bool quoted = take_quoted(text, &code) && span_length(code) >= 3;
    const char *bracket = memchr(code.begin, '[', span_length(code));
    if (!quoted || (bracket != NULL && bracket < code.begin + 2) ||
        !parse_count((span){code.begin + 2, bracket ? bracket : code.end}, &size) || size == 0 ||
        size > 1024) {
        return REFUSE(error, "the type '%s' holds no plain numbers; save x, y and z as floats",
                      excerpt(code).text);
    }
    char letter = code.begin[1];
    bool numeric = letter == 'f' || letter == 'i' || letter == 'u';
    size *= letter == 'U' ? 4 : 1;
    scalar_kind whole = letter == 'i' ? SCALAR_SIGNED : SCALAR_UNSIGNED;
    *field = (record_field){
        {letter == 'f' ? SCALAR_FLOAT : whole, numeric ? (size_t)size : 1, code.begin[0] == '>'},
        numeric ? 1 : (size_t)size,
        .meaning = NO_CHANNEL};
    return true;
}

// Such as [('x', '<f4'), ('rgb', '|u1', (3,))], after its bracket.
static bool take_fields(span *text, record_field *fields, record_format *format, failure *error) {
    for (span name; !take(text, "]"); take(text, ",")) {
        record_field *field = &fields[format->count];
        shape inner = {.count = 0};
        if (format->count++ == MAX_FIELDS || !take(text, "(") || !take_quoted(text, &name) ||
            !take(text, ",")) {
            return REFUSE(error, "the list of fields is damaged, or too long");
        }
        if (!take_type(text, field, error)) {
            return false;
        }
        if ((take(text, ",") && !take_shape(text, &inner)) || !take(text, ")") ||
            product(inner, inner.count) > 1024) {
            return REFUSE(error, "the field '%s' is damaged, or too large", excerpt(name).text);
        }
        field->repeats *= (size_t)product(inner, inner.count);
        if (!name_field(name, field, format, error)) {
            return false;
        }
    }
    return (format->channels & XY) == XY || REFUSE(error, "the array has no fields x and y");
}

static span value_of(span header, const char *key) {
    while (!is_empty(header) && !starts_with(header, key)) {
        header.begin++;
    }
    take(&header, key);
    take(&header, ":");
    return header;
}

static uint64_t as_count(double count) {
    return (uint64_t)(count < 1e19 ? count : 1e19);
}

// A point is a row, and x, y and z are its first columns. Many points can also lie the other way.
static bool read_plain(span data, scalar_type type, shape sizes, bool by_columns,
                       loaded_cloud *loaded, failure *error) {
    double points = product(sizes, sizes.count - 1);
    double columns = sizes.count >= 2 ? (double)sizes.sizes[sizes.count - 1] : 0;
    if (sizes.count == 2 && points >= 2 && points <= MOST_COLUMNS && columns > MOST_COLUMNS) {
        columns = points;
        points = (double)sizes.sizes[1];
        by_columns = !by_columns;
    }
    if (columns < 2 || columns > MOST_COLUMNS ||
        (sizes.sizes[0] <= 4 && columns > 4 && points <= (sizes.count == 2 ? 4 : INFINITY))) {
        return REFUSE(error, "its shape does not say which numbers are the points; save them as N "
                             "rows of x, y and z");
    }
    if (!can_decode(type)) {
        return REFUSE(error, "its numbers have %zu bytes; save the array after .astype(float)",
                      type.size);
    }
    size_t row = (size_t)columns * type.size;
    point_layout layout = uniform_layout(type, columns > 2 ? 3 : 2,
                                         (by_columns ? (size_t)as_count(points) : 1) * type.size,
                                         by_columns ? type.size : row);
    return read_points_at(data, &layout, as_count(points), row, loaded, error);
}

bool read_npy(span file, loaded_cloud *loaded, failure *error) {
    enum { VERSION = 6, LENGTH = 8 };
    if (!starts_with(file, "\x93numpy") || span_length(file) < LENGTH + 4) {
        return REFUSE(error, "not a NumPy file, or one that is cut off; numpy.save writes one");
    }
    scalar_type length_type = {SCALAR_UNSIGNED, file.begin[VERSION] == 1 ? 2 : 4, false};
    span header = {file.begin + LENGTH + length_type.size, file.end};
    double length = decode_scalar(file.begin + LENGTH, length_type);
    if (length > (double)span_length(header)) {
        return REFUSE(error, "the file is cut off inside its header");
    }
    header.end = header.begin + (size_t)length;
    span data = {header.end, file.end};
    span description = value_of(header, "'descr'");
    span rest = value_of(header, "'shape'");
    shape sizes;
    record_field fields[MAX_FIELDS + 1];
    if (!take_shape(&rest, &sizes)) {
        return REFUSE(error, "the header has no shape of up to %d sizes", MAX_SHAPE);
    }
    if (take(&description, "[")) {
        record_format format = {fields, 0, 0};
        point_layout layout;
        return take_fields(&description, fields, &format, error) &&
               read_points_at(data, &layout, as_count(product(sizes, sizes.count)),
                              lay_out_records(&format, &layout), loaded, error);
    }
    rest = value_of(header, "'fortran_order'");
    return take_type(&description, fields, error) &&
           (fields->repeats == 1 || REFUSE(error, "the array holds no real numbers")) &&
           read_plain(data, fields->type, sizes, take(&rest, "true"), loaded, error);
}
