#include "io/unpack.h"

#include "io/formats.h"
#include "io/system.h"

#include <bzlib.h>
#include <errno.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK = 1 << 15, GZIP_ONLY = 16, MOST_GIGABYTES = 4 };

typedef struct {
    enum { PLAIN, GZIP, BZIP2 } packing;
    bool inside; // of one packed stream; several can follow each other, as after cat
    z_stream gzip;
    bz_stream bzip2;
    char packed[CHUNK], plain[CHUNK];
    unsigned taken, filled, made; // bytes of `packed`, and of `plain`
} unpacker;

static void end_stream(unpacker *job) {
    if (job->inside) {
        (void)(job->packing == GZIP ? inflateEnd(&job->gzip) : BZ2_bzDecompressEnd(&job->bzip2));
    }
    job->inside = false;
}

// Each step makes up to a chunk of plain bytes, and returns false for damaged data.
static bool step_plain(unpacker *job) {
    job->made = job->filled - job->taken;
    memcpy(job->plain, job->packed, job->made);
    job->taken = job->filled;
    return true;
}

static bool step_gzip(unpacker *job) {
    z_stream *stream = &job->gzip;
    job->inside = job->inside || inflateInit2(stream, GZIP_ONLY + MAX_WBITS) == Z_OK;
    stream->next_in = (const Bytef *)job->packed + job->taken;
    stream->avail_in = job->filled - job->taken;
    stream->next_out = (Bytef *)job->plain;
    stream->avail_out = CHUNK;
    int status = inflate(stream, Z_NO_FLUSH);
    job->taken = job->filled - stream->avail_in;
    job->made = CHUNK - stream->avail_out;
    if (status == Z_STREAM_END) {
        end_stream(job);
    }
    return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR;
}

static bool step_bzip2(unpacker *job) {
    bz_stream *stream = &job->bzip2;
    job->inside = job->inside || BZ2_bzDecompressInit(stream, 0, 0) == BZ_OK;
    stream->next_in = job->packed + job->taken;
    stream->avail_in = job->filled - job->taken;
    stream->next_out = job->plain;
    stream->avail_out = CHUNK;
    int status = BZ2_bzDecompress(stream);
    job->taken = job->filled - stream->avail_in;
    job->made = CHUNK - stream->avail_out;
    if (status == BZ_STREAM_END) {
        end_stream(job);
    }
    return status == BZ_OK || status == BZ_STREAM_END;
}

static bool refill(unpacker *job, FILE *from) {
    if (job->taken == job->filled) {
        job->filled = (unsigned)fread(job->packed, 1, CHUNK, from);
        job->taken = 0;
    }
    return job->taken < job->filled;
}

static bool copy_unpacked(unpacker *job, FILE *from, FILE *to, failure *error) {
    static bool (*const STEPS[])(unpacker *) = {step_plain, step_gzip, step_bzip2};
    const char *name = job->packing == GZIP ? "gzip" : "bzip2";
    for (uint64_t size = 0; refill(job, from) || (job->inside && job->made == CHUNK);) {
        if (!STEPS[job->packing](job)) {
            return REFUSE(error, "the %s data is damaged", name);
        }
        size += job->made;
        if (size >> 30 >= MOST_GIGABYTES) {
            return REFUSE(error, "it gives over %d GB; if that is right, save it unpacked first",
                          MOST_GIGABYTES);
        }
        if (fwrite(job->plain, 1, job->made, to) < job->made || fflush(to) != 0) {
            return FAIL(error, "cannot write a temporary file: %s", strerror(errno));
        }
    }
    return !job->inside || REFUSE(error, "the %s data is cut off", name);
}

bool open_unpacked(const char *path, FILE **stream, failure *error) {
    FILE *file = *stream = fopen(path, "rb");
    if (file == NULL) {
        return REFUSE(error, "cannot read: %s", strerror(errno));
    }
    unpacker job = {0};
    refill(&job, file);
    span start = {job.packed, job.packed + job.filled};
    job.packing = is_gzip(start) ? GZIP : PLAIN;
    job.packing = memcmp(job.packed, "BZh", 3) == 0 ? BZIP2 : job.packing;
    bool good = true;
    if (job.packing != PLAIN || kind_of_path(path) != PATH_FILE) {
        *stream = open_nameless_file();
        good = *stream != NULL ? copy_unpacked(&job, file, *stream, error)
                               : FAIL(error, "cannot make a temporary file: %s", strerror(errno));
        end_stream(&job);
        fclose(file);
    }
    return good &&
           (fseek(*stream, 0, SEEK_SET) == 0 || REFUSE(error, "cannot read: %s", strerror(errno)));
}
