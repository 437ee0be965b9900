// Which reader a file gets, and what to do with the formats that have none.
#include "io/formats.h"

#include <string.h>

#define BAG_ADVICE                                                                                 \
    "which holds many scans. Write them out with `python3 scripts/bag_to_npy.py BAG FOLDER`, "     \
    "which needs the package rosbags"

typedef struct {
    const char *extensions;
    const char *signature; // how such a file starts, in lower case, if it has a fixed start
    cloud_reader *read;
    const char *advice; // without a reader
} cloud_format;

static const cloud_format FORMATS[] = {
    {".ply", "ply\n", read_ply, NULL},
    {"", "ply\r", read_ply, NULL},
    {".pcd", "# .pcd", read_pcd, NULL},
    {".las", "lasf", read_las, NULL},
    {".npy", "\x93numpy", read_npy, NULL},
    {".vtk", "# vtk datafile", read_vtk, NULL},
    {".bin", NULL, read_kitti, NULL},
    {".csv .tsv .txt .xyz .xyzn .xyzrgb .pts .asc", NULL, read_delimited, NULL},
    {".e57", "astm-e57", NULL,
     "this is E57. Convert it with `pdal translate IN.e57 OUT.ply "
     "--writers.ply.storage_mode='little endian'`"},
    {".bag", "#rosbag v", NULL, "this is a ROS 1 bag, " BAG_ADVICE},
    {".mcap", "\x89mcap", NULL, "this is a ROS bag (MCAP), " BAG_ADVICE},
    {".db3", "sqlite format 3", NULL, "this is a ROS 2 bag, " BAG_ADVICE},
    {".npz .zip", "pk\3\4", NULL, "this is a zip archive; unpack it with unzip first"},
};
enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

static span extension_of(span name) {
    const char *dot = name.end;
    while (dot > name.begin && dot[-1] != '.') {
        dot--;
    }
    return (span){dot > name.begin ? dot - 1 : name.end, name.end};
}

bool has_extension(const char *path, const char *extension) {
    return is_word(extension_of(span_of(path)), extension);
}

static span extension_before_gz(const char *path) {
    span name = span_of(path);
    name.end -= has_extension(path, ".gz") ? strlen(".gz") : 0;
    return extension_of(name);
}

int cloud_extension_index(const char *path) {
    span extension = extension_before_gz(path);
    int index = 0;
    for (const cloud_format *format = FORMATS; format->read != NULL; format++) {
        span rest = span_of(format->extensions);
        for (span word = next_word(&rest); !is_empty(word); word = next_word(&rest), index++) {
            if (is_word(extension, excerpt(word).text)) {
                return index;
            }
        }
    }
    return -1;
}

static bool is_listed(span extension, const char *list) {
    span rest = span_of(list);
    for (span word = next_word(&rest); !is_empty(word); word = next_word(&rest)) {
        if (is_word(extension, excerpt(word).text)) {
            return true;
        }
    }
    return false;
}

// A file that says what it is gets that reader, whatever it is called.
static const cloud_format *find_format(const char *path, span file) {
    for (int i = 0; i < 2 * FORMAT_COUNT; i++) {
        const cloud_format *format = &FORMATS[i % FORMAT_COUNT];
        if (i < FORMAT_COUNT ? format->signature && starts_with(file, format->signature)
                             : is_listed(extension_before_gz(path), format->extensions)) {
            return format;
        }
    }
    return NULL;
}

bool read_any_format(const char *path, span file, loaded_cloud *loaded, failure *error) {
    const cloud_format *format = find_format(path, file);
    if (is_empty(file)) {
        return REFUSE(error, "the file is empty");
    }
    if (format == NULL) {
        char known[256] = "";
        for (int i = 0; FORMATS[i].read != NULL; i++) {
            snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s",
                     FORMATS[i].extensions[0] ? " " : "", FORMATS[i].extensions);
        }
        return REFUSE(error,
                      "unknown cloud format; the supported extensions are%s, each also with .gz",
                      known);
    }
    return format->read ? format->read(file, loaded, error) : REFUSE(error, "%s", format->advice);
}
