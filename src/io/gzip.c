// A gzipped file, unpacked in memory by zlib.
#include "io/formats.h"
#include "io/system.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

// Scans shrink to a half or a tenth. A file that grows far more is refused before it fills the
// memory.
enum { MOST_GROWTH = 100, ALWAYS_ALLOWED = 64 << 20, LARGEST_STEP = 1 << 30, GZIP_ONLY = 16 };

bool is_gzip(span file) {
    return starts_with(file, "\x1F\x8B\x08");
}

static unsigned step_of(size_t size) {
    return size < LARGEST_STEP ? (unsigned)size : LARGEST_STEP;
}

static bool grow(char **bytes, size_t *capacity, size_t packed, failure *error) {
    size_t limit = MOST_GROWTH * packed > ALWAYS_ALLOWED ? MOST_GROWTH * packed : ALWAYS_ALLOWED;
    if (*capacity >= limit) {
        return REFUSE(
            error,
            "it unpacks to over %d times its size; if that is right, unpack it with gunzip first",
            MOST_GROWTH);
    }
    *capacity += *capacity / 2 + 2 * packed + 4096;
    *capacity = *capacity < limit ? *capacity : limit;
    char *larger = realloc(*bytes, *capacity);
    prefer_large_pages(larger, *capacity);
    *bytes = larger ? larger : *bytes;
    return larger != NULL || OUT_OF_MEMORY(error);
}

static bool inflate_members(z_stream *stream, span file, char **bytes, size_t *size,
                            failure *error) {
    size_t capacity = 0;
    for (span rest = file;;) {
        if (*size == capacity && !grow(bytes, &capacity, span_length(file), error)) {
            return false;
        }
        stream->next_in = (const Bytef *)rest.begin;
        stream->avail_in = step_of(span_length(rest));
        stream->next_out = (Bytef *)*bytes + *size;
        stream->avail_out = step_of(capacity - *size);
        int status = inflate(stream, Z_NO_FLUSH);
        rest.begin = (const char *)stream->next_in;
        *size = (size_t)((char *)stream->next_out - *bytes);
        if (status == Z_STREAM_END && !is_gzip(rest)) {
            return is_empty(rest) || *rest.begin == '\0' ||
                   REFUSE(error, "other data follows the end of the gzip stream");
        }
        if (status == Z_STREAM_END) { // several can follow each other, as after cat
            inflateReset(stream);
        } else if (status != Z_OK) {
            return REFUSE(error, "the gzip data is %s",
                          status == Z_BUF_ERROR ? "cut off" : "damaged");
        }
    }
}

bool inflate_gzip(span file, char **bytes, size_t *size, failure *error) {
    z_stream stream = {0};
    *bytes = NULL;
    *size = 0;
    if (inflateInit2(&stream, GZIP_ONLY + MAX_WBITS) != Z_OK) {
        return OUT_OF_MEMORY(error);
    }
    bool inflated = inflate_members(&stream, file, bytes, size, error);
    inflateEnd(&stream);
    return inflated;
}
