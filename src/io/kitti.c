// KITTI scans: no header, and little-endian floats x, y, z and reflectance for each point.
#include "io/binary.h"
#include "io/formats.h"

static bool is_plain_text(span file) {
    for (const char *at = file.begin; at < file.end; at++) {
        if ((*at < ' ' || *at > '~') && *at != '\t' && *at != '\n' && *at != '\r') {
            return false;
        }
    }
    return true;
}

bool read_kitti(span file, loaded_cloud *loaded, failure *error) {
    record_layout layout = uniform_layout((scalar_type){SCALAR_FLOAT, 4}, 4, false);
    size_t size = span_length(file);
    if (is_plain_text(file)) {
        return REFUSE(error, "this is text, not a binary KITTI scan; rename it to .txt");
    }
    if (size % layout.size != 0) {
        return REFUSE(error,
                      "the file is cut off or not a KITTI scan: it has %zu bytes, and each point "
                      "takes %zu",
                      size, layout.size);
    }
    if (!allocate_points(&loaded->cloud, size / layout.size, size, layout.size, error)) {
        return false;
    }
    decode_points(file.begin, &layout, &loaded->cloud);
    return true;
}
