// Records of named fields, as PLY, PCD and NumPy declare them, in text or in binary.
#ifndef IO_RECORDS_H
#define IO_RECORDS_H

#include "io/binary.h"

enum { MAX_FIELDS = 1024, MAX_REPEATS = 1 << 20 };

typedef struct {
    scalar_type type;
    size_t repeats;
    scalar_type length_type; // of the number that starts a list; of size 0 for any other field
    channel meaning;
} record_field;

typedef struct {
    const record_field *fields;
    size_t count;
    unsigned channels;
} record_format;

// Gives the field its meaning, and adds that to the format's channels.
bool name_field(span name, record_field *field, record_format *format, failure *error);

// Of records without lists, one after the other. Returns their size.
size_t lay_out_records(const record_format *format, point_layout *layout);

// Both read `count` records and move past them. With `loaded` NULL they only check that all are
// there.
bool read_text_records(line_reader *lines, const record_format *format, uint64_t count,
                       loaded_cloud *loaded, failure *error);
bool read_binary_records(span *data, const record_format *format, uint64_t count,
                         loaded_cloud *loaded, failure *error);

// Blanks and the zeros that some writers pad with are no data.
bool check_nothing_follows(span rest, failure *error);

#endif
