// Clouds to files. Every format holds the doubles exactly.
#include "io/channels.h"

#include <math.h>
#include <string.h>

typedef void header_writer(FILE *stream, const channel *channels, int count, size_t points);

static const char *const NAMES[CHANNELS] = {"x", "y", "z", "nx", "ny", "nz", "time"};

static void write_ply_header(FILE *stream, const channel *channels, int count, size_t points) {
    bool big = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    fprintf(stream, "ply\nformat binary_%s_endian 1.0\nelement vertex %zu\n",
            big ? "big" : "little", points);
    for (int i = 0; i < count; i++) {
        fprintf(stream, "property double %s\n", NAMES[channels[i]]);
    }
    fputs("end_header\n", stream);
}

// As text, because Open3D 0.16 reads doubles in a binary PCD as zeros.
static void write_pcd_header(FILE *stream, const channel *channels, int count, size_t points) {
    static const char *const FIELDS[CHANNELS] = {"x",        "y",        "z",   "normal_x",
                                                 "normal_y", "normal_z", "time"};
    fputs("# .PCD v0.7 - Point Cloud Data file format\nVERSION 0.7\nFIELDS", stream);
    for (int i = 0; i < count; i++) {
        fprintf(stream, " %s", FIELDS[channels[i]]);
    }
    fprintf(stream, "\nSIZE%.*s\nTYPE%.*s\nCOUNT%.*s\n", 2 * count, " 8 8 8 8 8 8 8", 2 * count,
            " F F F F F F F", 2 * count, " 1 1 1 1 1 1 1");
    fprintf(stream, "WIDTH %zu\nHEIGHT 1\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS %zu\nDATA ascii\n",
            points, points);
}

static void write_csv_header(FILE *stream, const channel *channels, int count, size_t points) {
    (void)points;
    for (int i = 0; i < count; i++) {
        fprintf(stream, "%s%c", NAMES[channels[i]], i + 1 < count ? ',' : '\n');
    }
}

static const struct {
    const char *extension;
    header_writer *write_header;
    char separator; // 0 for binary
    bool needs_z;
} WRITERS[] = {{".csv", write_csv_header, ',', false},
               {".ply", write_ply_header, 0, true},
               {".pcd", write_pcd_header, ' ', true}};
enum { WRITER_COUNT = sizeof WRITERS / sizeof *WRITERS };

static int writer_for(const char *path) {
    int writer = 0;
    while (writer < WRITER_COUNT && !has_extension(path, WRITERS[writer].extension)) {
        writer++;
    }
    return writer;
}

bool check_cloud_name(const char *path, failure *error) {
    return writer_for(path) < WRITER_COUNT ||
           REFUSE(error, "the name must end in .ply, .pcd or .csv, unlike \"%.200s\"", path);
}

static void write_text_row(FILE *stream, const double *numbers, int count, char separator) {
    char line[CHANNELS * NUMBER_TEXT_SIZE];
    char *end = line;
    for (int i = 0; i < count; i++) {
        end = isfinite(numbers[i]) ? strchr(format_number(numbers[i], end), '\0')
                                   : put_text(end, "nan");
        *end++ = (char)(i + 1 < count ? separator : '\n');
    }
    fwrite(line, 1, (size_t)(end - line), stream);
}

static int list_channels(const loaded_cloud *loaded, bool with_z, channel *channels) {
    int count = 0;
    for (channel which = X; which < CHANNELS; which++) {
        bool present =
            which == TIME ? loaded->times != NULL : which <= Z || loaded->normals != NULL;
        channels[count] = which;
        count += present && (with_z || (which != Z && which != NORMAL_Z));
    }
    return count;
}

void write_cloud(FILE *stream, const char *name, const loaded_cloud *loaded, const icp_pose *pose) {
    int writer = writer_for(name) % WRITER_COUNT;
    channel channels[CHANNELS];
    int count =
        list_channels(loaded, WRITERS[writer].needs_z || loaded->cloud.dimension == 3, channels);
    WRITERS[writer].write_header(stream, channels, count, loaded->cloud.count);
    for (size_t i = 0; i < loaded->cloud.count && !ferror(stream); i++) {
        icp_vector point = loaded->cloud.points[i];
        icp_vector normal = loaded->normals ? loaded->normals[i] : (icp_vector){0, 0, 0};
        if (pose != NULL) {
            point = icp_pose_apply(*pose, point);
            normal = icp_pose_apply((icp_pose){pose->rotation, {0, 0, 0}}, normal);
        }
        const double all[CHANNELS] = {point.x,
                                      point.y,
                                      point.z,
                                      normal.x,
                                      normal.y,
                                      normal.z,
                                      loaded->times ? loaded->times[i] : 0};
        double row[CHANNELS];
        for (int j = 0; j < count; j++) {
            row[j] = all[channels[j]];
        }
        if (WRITERS[writer].separator) {
            write_text_row(stream, row, count, WRITERS[writer].separator);
        } else {
            fwrite(row, sizeof *row, (size_t)count, stream);
        }
    }
}
