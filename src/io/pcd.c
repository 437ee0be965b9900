// PCL's PCD: a header of keywords, and then records as text, in binary, or packed by LZF.
#include "io/formats.h"
#include "io/number.h"
#include "io/records.h"
#include "io/system.h"

#include <inttypes.h>
#include <stdlib.h>
#ifndef WITHOUT_LZF
#include <lzf.h>
#endif

enum { FIELDS, SIZE, TYPE, COUNT, WIDTH, HEIGHT, POINTS, DATA, VERSION, VIEWPOINT, KEYWORDS };
static const char *const KEYWORD_NAMES[KEYWORDS] = {
    "fields", "size", "type", "count", "width", "height", "points", "data", "version", "viewpoint"};

// LZF needs 3 bytes for its longest run, of 264.
enum { MOST_LZF_GROWTH = 88 };

typedef struct {
    span lines[KEYWORDS]; // what follows each keyword; empty without it
    record_field fields[MAX_FIELDS];
    bool is_padding[MAX_FIELDS];
    record_format format;
    uint64_t points;
} pcd_header;

static bool read_keywords(line_reader *lines, pcd_header *header, failure *error) {
    for (span line; is_empty(header->lines[DATA]);) {
        if (!next_filled_line(lines, &line)) {
            return REFUSE(error, "the file is cut off or is no PCD: it has no DATA line");
        }
        span word = next_word(&line);
        int keyword = 0;
        while (keyword < KEYWORDS && !is_word(word, KEYWORD_NAMES[keyword])) {
            keyword++;
        }
        keyword = is_word(word, "columns") ? FIELDS : keyword; // before version 0.6
        if (keyword < KEYWORDS) {
            header->lines[keyword] = trim(line);
        } else if (*word.begin != '#') {
            return REFUSE(error, "line %zu: \"%s\" does not belong in a PCD header", lines->number,
                          excerpt(word).text);
        }
    }
    return true;
}

// Old files lack SIZE, TYPE or COUNT, and then hold single floats.
static bool read_field(span name, span lists[KEYWORDS], const pcd_header *header,
                       record_field *field, failure *error) {
    uint64_t size = 4;
    uint64_t repeats = 1;
    span type = is_empty(header->lines[TYPE]) ? span_of("f") : next_word(&lists[TYPE]);
    if ((!is_empty(header->lines[SIZE]) && !parse_count(next_word(&lists[SIZE]), &size)) ||
        (!is_empty(header->lines[COUNT]) && !parse_count(next_word(&lists[COUNT]), &repeats)) ||
        size < 1 || size > 8 || repeats < 1 || repeats > MAX_REPEATS) {
        return REFUSE(error, "the field \"%s\" needs a SIZE from 1 to 8 and a COUNT from 1 to %d",
                      excerpt(name).text, MAX_REPEATS);
    }
    if (!is_word(type, "f") && !is_word(type, "i") && !is_word(type, "u")) {
        return REFUSE(error, "the field \"%s\" has the TYPE \"%s\", which is none of F, I and U",
                      excerpt(name).text, excerpt(type).text);
    }
    scalar_kind whole = is_word(type, "i") ? SCALAR_SIGNED : SCALAR_UNSIGNED;
    *field = (record_field){{is_word(type, "f") ? SCALAR_FLOAT : whole, (size_t)size, false},
                            (size_t)repeats,
                            .meaning = NO_CHANNEL};
    return true;
}

static bool read_fields(pcd_header *header, failure *error) {
    span lists[KEYWORDS] = {header->lines[FIELDS], header->lines[SIZE], header->lines[TYPE],
                            header->lines[COUNT]};
    record_format *format = &header->format;
    format->fields = header->fields;
    for (span name = next_word(&lists[FIELDS]); !is_empty(name); name = next_word(&lists[FIELDS])) {
        if (format->count == MAX_FIELDS) {
            return REFUSE(error, "more than %d fields", MAX_FIELDS);
        }
        header->is_padding[format->count] = is_word(name, "_");
        record_field *field = &header->fields[format->count++];
        if (!read_field(name, lists, header, field, error) ||
            !name_field(name, field, format, error)) {
            return false;
        }
    }
    if (!is_empty(next_word(&lists[SIZE])) || !is_empty(next_word(&lists[TYPE])) ||
        !is_empty(next_word(&lists[COUNT]))) {
        return REFUSE(error, "SIZE, TYPE or COUNT has more entries than FIELDS");
    }
    return (format->channels & XY) == XY || REFUSE(error, "FIELDS has no x and y");
}

static bool count_points(pcd_header *header, failure *error) {
    uint64_t numbers[KEYWORDS] = {[HEIGHT] = 1};
    for (int keyword = WIDTH; keyword <= POINTS; keyword++) {
        if (!is_empty(header->lines[keyword]) &&
            !parse_count(header->lines[keyword], &numbers[keyword])) {
            return REFUSE(error, "%s: \"%s\" is not a count", KEYWORD_NAMES[keyword],
                          excerpt(header->lines[keyword]).text);
        }
    }
    double grid = (double)numbers[WIDTH] * (double)numbers[HEIGHT];
    header->points =
        is_empty(header->lines[POINTS]) ? (uint64_t)(grid < 1e19 ? grid : 1e19) : numbers[POINTS];
    return grid == 0 || grid >= 1e19 || grid == (double)header->points ||
           REFUSE(error, "WIDTH times HEIGHT is %.0f, but POINTS is %" PRIu64, grid,
                  header->points);
}

static void drop_padding(pcd_header *header) {
    size_t kept = 0;
    for (size_t i = 0; i < header->format.count; i++) {
        header->fields[kept] = header->fields[i];
        kept += !header->is_padding[i];
    }
    header->format.count = kept;
}

static bool unpack(const char *packed, unsigned packed_size, void *into, unsigned size,
                   failure *error) {
#ifdef WITHOUT_LZF
    (void)packed, (void)packed_size, (void)into, (void)size;
    return REFUSE(
        error,
        "it is compressed, and this program was built without liblzf; save it as binary or ascii");
#else
    return lzf_decompress(packed, packed_size, into, size) == size ||
           REFUSE(error, "the compressed data is damaged");
#endif
}

// Unpacked, the data holds all of one field and then all of the next. PCL leaves out the padding.
static bool read_compressed(span data, pcd_header *header, loaded_cloud *loaded, failure *error) {
    const scalar_type length = {SCALAR_UNSIGNED, 4, false};
    double packed = span_length(data) >= 8 ? decode_scalar(data.begin, length) : 1;
    if (packed + 8 > (double)span_length(data)) {
        return REFUSE(error, "the file is cut off inside its compressed data");
    }
    double size = decode_scalar(data.begin + 4, length);
    point_layout layout;
    if (size != (double)header->points * (double)lay_out_records(&header->format, &layout)) {
        drop_padding(header);
    }
    size_t record = lay_out_records(&header->format, &layout);
    if (size != (double)header->points * (double)record || size > MOST_LZF_GROWTH * packed) {
        return REFUSE(error, "the compressed data cannot hold %" PRIu64 " points of %zu bytes",
                      header->points, record);
    }
    for (column *field = layout.at; field < layout.at + CHANNELS; field++) {
        *field = (column){field->type, field->offset * (size_t)header->points, field->type.size};
    }
    char *bytes = malloc((size_t)size + 1);
    prefer_large_pages(bytes, (size_t)size);
    bool read =
        (bytes != NULL || OUT_OF_MEMORY(error)) &&
        (size == 0 || unpack(data.begin + 8, (unsigned)packed, bytes, (unsigned)size, error)) &&
        read_points_at((span){bytes, bytes + (size_t)size}, &layout, header->points, record, loaded,
                       error);
    free(bytes);
    return read;
}

bool read_pcd(span file, loaded_cloud *loaded, failure *error) {
    line_reader lines = {.rest = skip_byte_order_mark(file)};
    pcd_header header = {0};
    for (int keyword = 0; keyword < KEYWORDS; keyword++) {
        header.lines[keyword] = span_of("");
    }
    if (!read_keywords(&lines, &header, error) || !read_fields(&header, error) ||
        !count_points(&header, error)) {
        return false;
    }
    const record_format *format = &header.format;
    if (is_word(header.lines[DATA], "binary_compressed")) {
        return read_compressed(lines.rest, &header, loaded, error);
    }
    bool text = is_word(header.lines[DATA], "ascii");
    if (!text && !is_word(header.lines[DATA], "binary")) {
        return REFUSE(error, "line %zu: DATA must be ascii, binary or binary_compressed",
                      lines.number);
    }
    size_t least = text ? 2 * format->count - 1 : lay_out_records(format, &(point_layout){0});
    return allocate_points(loaded, format->channels, header.points, span_length(lines.rest), least,
                           error) &&
           (text ? read_text_records(&lines, format, header.points, loaded, error)
                 : read_binary_records(&lines.rest, format, header.points, loaded, error)) &&
           check_nothing_follows(lines.rest, error);
}
