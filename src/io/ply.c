// PLY. Elements other than the vertices are only checked to be all there.
#include "io/formats.h"
#include "io/ply_header.h"

bool read_ply(span file, loaded_cloud *loaded, failure *error) {
    line_reader lines = {.rest = skip_byte_order_mark(file)};
    ply_header header;
    if (!read_ply_header(&lines, &header, error)) {
        return false;
    }
    const record_format *vertex = &header.vertex->format;
    size_t least = header.encoding == PLY_ASCII ? 2 * vertex->count - 1
                                                : lay_out_records(vertex, &(point_layout){0});
    if (!allocate_points(loaded, vertex->channels, header.vertex->count, span_length(lines.rest),
                         least ? least : vertex->count, error)) {
        return false;
    }
    for (const ply_element *element = header.elements;
         element < header.elements + header.element_count; element++) {
        loaded_cloud *into = element == header.vertex ? loaded : NULL;
        uint64_t count = element->format.count > 0 ? element->count : 0;
        if (!(header.encoding == PLY_ASCII
                  ? read_text_records(&lines, &element->format, count, into, error)
                  : read_binary_records(&lines.rest, &element->format, count, into, error))) {
            return false;
        }
    }
    return check_nothing_follows(lines.rest, error);
}
