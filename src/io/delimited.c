// Clouds as text with one point on each line: CSV, TSV, XYZ and PTS.
#include "io/formats.h"
#include "io/table.h"

// Without a header, the coordinates are the first two or three columns.
static bool find_coordinates(const text_table *table, int columns[3], int *axes, failure *error) {
    bool named = table->header_line != 0;
    if (named && table->header.repeats_axis) {
        return REFUSE(error, "line %zu: the header names x, y or z twice", table->header_line);
    }
    if (!named && table->other_names_line != 0) {
        return REFUSE(error,
                      "line %zu: the header has no columns x and y; name the coordinates x, y and "
                      "z, or start the line with # if they come first",
                      table->other_names_line);
    }
    for (int axis = 0; axis < 3; axis++) {
        columns[axis] = named ? table->header.column[axis] : table->first + axis;
    }
    bool has_z = named ? columns[2] != NO_COLUMN : columns[2] < table->end;
    *axes = has_z ? 3 : 2;
    return true;
}

bool read_delimited(span file, loaded_cloud *loaded, failure *error) {
    text_table table;
    int columns[3];
    if (!table_open(file, &table, error) ||
        !find_coordinates(&table, columns, &loaded->columns, error)) {
        return false;
    }
    int axes = loaded->columns;
    int last = columns[0] > columns[1] ? columns[0] : columns[1];
    last = axes == 3 && columns[2] > last ? columns[2] : last;
    size_t capacity = 0;
    for (;;) {
        double cells[MAX_COLUMNS];
        double at[3] = {0};
        if (table_next_plain_row(&table, last + 1, cells)) {
            for (int axis = 0; axis < axes; axis++) {
                at[axis] = cells[columns[axis]];
            }
        } else if (!table_next_row(&table)) {
            return table_finish(&table, error);
        } else if (!table_read_row(&table, columns, axes, at, error)) {
            return false;
        }
        if (!append_point(&loaded->cloud, &capacity, (icp_vector){at[0], at[1], at[2]}, error)) {
            return false;
        }
    }
}

void write_cloud_csv(FILE *stream, const icp_cloud *cloud) {
    int axes = cloud->dimension == 2 ? 2 : 3;
    fputs(axes == 2 ? "x,y\n" : "x,y,z\n", stream);
    for (size_t i = 0; i < cloud->count; i++) {
        const double at[3] = {cloud->points[i].x, cloud->points[i].y, cloud->points[i].z};
        for (int axis = 0; axis < axes; axis++) {
            char text[NUMBER_TEXT_SIZE];
            fputs(format_number(at[axis], text), stream);
            fputc(axis + 1 < axes ? ',' : '\n', stream);
        }
    }
}
