#include "io/records.h"

#include "io/number.h"

#include <inttypes.h>
#include <math.h>

bool name_field(span name, record_field *field, record_format *format, failure *error) {
    channel meaning = channel_named(name);
    bool usable = field->repeats == 1 && field->length_type.size == 0 && can_decode(field->type) &&
                  !(format->channels >> meaning & 1U);
    if (meaning <= Z && !usable) {
        return REFUSE(error,
                      "a point must have one single %c, a whole number or a float of 4 or 8 bytes",
                      "xyz"[meaning]);
    }
    field->meaning = usable ? meaning : NO_CHANNEL;
    format->channels |= field->meaning == NO_CHANNEL ? 0 : 1U << meaning;
    return true;
}

static bool refuse_cut_off(uint64_t done, uint64_t count, failure *error) {
    return REFUSE(error, "the file is cut off: it ends after %" PRIu64 " of %" PRIu64 " records",
                  done, count);
}

static bool has_lists(const record_format *format) {
    bool any = false;
    for (size_t i = 0; i < format->count; i++) {
        any |= format->fields[i].length_type.size > 0;
    }
    return any;
}

bool check_nothing_follows(span rest, failure *error) {
    while (!is_empty(rest) && (unsigned char)*rest.begin <= ' ') {
        rest.begin++;
    }
    return is_empty(rest) || REFUSE(error, "the file has more data than its header declares");
}

// ---- Text --------------------------------------------------------------------------------------

static bool skip_words(uint64_t count, span *line) {
    while (count > 0 && !is_empty(next_word(line))) {
        count--;
    }
    return count == 0;
}

// Numbers are read as doubles whatever their declared type, so no written digit is lost.
static bool read_text_record(span line, size_t line_number, const record_format *format,
                             double at[CHANNELS], failure *error) {
    for (const record_field *field = format->fields; field < format->fields + format->count;
         field++) {
        span word = next_word(&line);
        uint64_t further = field->repeats - 1;
        if (is_empty(word) || (field->length_type.size > 0 && !parse_count(word, &further)) ||
            !skip_words(further, &line)) {
            return REFUSE(error, "line %zu: fewer values than the header declares", line_number);
        }
        if (field->meaning != NO_CHANNEL &&
            !read_number(word, line_number, &at[field->meaning], error)) {
            at[field->meaning] = NAN; // a bad normal or time is no reason to lose the point
            if (field->meaning <= Z) {
                return false;
            }
        }
    }
    // Some programs add colours to their faces without saying so, which harms no point.
    return format->channels == 0 || is_empty(next_word(&line)) ||
           REFUSE(error, "line %zu: more values than the header declares", line_number);
}

// For the quick way through a line: which word holds each channel. Those it lacks point at a zero.
static plain_row shape_of(const record_format *format, int places[CHANNELS]) {
    plain_row shape = {.separator = ' '};
    for (channel which = X; which < CHANNELS; which++) {
        places[which] = MAX_FIELDS;
    }
    for (size_t i = 0; i < format->count && shape.fields < MAX_FIELDS; i++) {
        if (format->fields[i].meaning != NO_CHANNEL) {
            places[format->fields[i].meaning] = shape.fields;
            shape.numbers = shape.fields + 1;
        }
        shape.fields += (int)format->fields[i].repeats;
    }
    shape.numbers = has_lists(format) || shape.fields >= MAX_FIELDS ? 0 : shape.numbers;
    return shape;
}

bool read_text_records(line_reader *lines, const record_format *format, uint64_t count,
                       loaded_cloud *loaded, failure *error) {
    int places[CHANNELS];
    plain_row shape = shape_of(format, places);
    double words[MAX_FIELDS + 1] = {0};
    for (uint64_t i = 0; i < count; i++) {
        double at[CHANNELS] = {0};
        span line;
        if (loaded != NULL && shape.numbers > 0 && next_plain_row(lines, shape, words)) {
            for (channel which = X; which < CHANNELS; which++) {
                at[which] = words[places[which]];
            }
        } else if (!next_filled_line(lines, &line)) {
            return refuse_cut_off(i, count, error);
        } else if (!read_text_record(line, lines->number, format, at, error)) {
            return false;
        }
        if (loaded != NULL) {
            store_point(loaded, (size_t)i, at);
        }
    }
    return true;
}

// ---- Binary ------------------------------------------------------------------------------------

// Returns the size of the record that starts `data`, or 0 if the length of a list is cut off or
// wrong.
static size_t measure_record(span data, const record_format *format, point_layout *layout) {
    size_t size = 0;
    for (const record_field *field = format->fields; field < format->fields + format->count;
         field++) {
        size_t repeats = field->repeats;
        if (field->length_type.size > 0) {
            double length = size + field->length_type.size <= span_length(data)
                                ? decode_scalar(data.begin + size, field->length_type)
                                : -1;
            if (!(length >= 0 && length <= (double)span_length(data))) {
                return 0;
            }
            size += field->length_type.size;
            repeats = (size_t)length;
        } else if (field->meaning != NO_CHANNEL) {
            layout->at[field->meaning] = (column){field->type, size, 0};
        }
        size += repeats * field->type.size;
    }
    return size;
}

size_t lay_out_records(const record_format *format, point_layout *layout) {
    *layout = (point_layout){0};
    size_t size = measure_record(span_of(""), format, layout);
    for (channel which = X; which < CHANNELS; which++) {
        layout->at[which].stride = layout->at[which].type.size > 0 ? size : 0;
    }
    return size;
}

bool read_binary_records(span *data, const record_format *format, uint64_t count,
                         loaded_cloud *loaded, failure *error) {
    // Without lists all records are alike, and make a single batch.
    bool lists = has_lists(format);
    uint64_t batch = lists ? 1 : count;
    point_layout layout = {0};
    for (uint64_t done = 0; done < count; done += batch) {
        size_t size =
            lists ? measure_record(*data, format, &layout) : lay_out_records(format, &layout);
        if (size == 0 || batch > span_length(*data) / size) {
            return refuse_cut_off(done + (size ? span_length(*data) / size : 0), count, error);
        }
        if (loaded != NULL) {
            decode_points(data->begin, &layout, (size_t)done, (size_t)batch, loaded);
        }
        data->begin += batch * size;
    }
    return true;
}
