// KITTI scans: no header, and little-endian floats x, y, z and reflectance for each point.
#include "core/statistics.h"
#include "io/binary.h"
#include "io/formats.h"

enum { RECORD = 16 };
static const scalar_type FLOAT = {SCALAR_FLOAT, 4, false};

static bool is_plain_text(span file) {
    for (const char *at = file.begin; at < file.end; at++) {
        if ((*at < ' ' || *at > '~') && *at != '\t' && *at != '\n' && *at != '\r') {
            return false;
        }
    }
    return true;
}

// Nothing in the file says how many floats a point has. If it is not four, then some of what stands
// in the place of the reflectance are coordinates, and those are often negative.
static bool has_other_layout(span file) {
    enum { SAMPLES = 3001 };
    size_t points = span_length(file) / RECORD;
    size_t samples = points < SAMPLES ? points : SAMPLES;
    size_t negative = 0;
    for (size_t i = 0; i < samples; i++) {
        negative +=
            decode_scalar(file.begin + sample_index(i, samples, points) * RECORD + 3 * FLOAT.size,
                          FLOAT) < -1;
    }
    return negative > samples / 50 && negative < samples - samples / 4;
}

bool read_kitti(span file, loaded_cloud *loaded, failure *error) {
    point_layout layout = uniform_layout(FLOAT, 3, FLOAT.size, RECORD);
    size_t size = span_length(file);
    if (is_plain_text(file)) {
        return REFUSE(error, "this is text, not a binary KITTI scan; rename it to .txt");
    }
    if (size % RECORD != 0 || has_other_layout(file)) {
        return REFUSE(
            error,
            "the file is cut off or not a KITTI scan: its %zu bytes are not points of four floats. "
            "Convert another layout with numpy.save(\"scan.npy\", numpy.fromfile(FILE, "
            "\"f4\").reshape(-1, FLOATS))",
            size);
    }
    return read_points_at(file, &layout, size / RECORD, RECORD, loaded, error);
}
