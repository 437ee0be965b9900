#include "io/trajectory_layout.h"

#include "core/algebra.h"
#include "io/number.h"

#include <string.h>

enum { QUATERNION_NUMBERS = 8, FIRST_OF_QUATERNION = 4, EUROC_COLUMNS = 17, SAMPLED_ROWS = 100 };

// Rounding a rotation to two decimals stays within this; a scale or a shear does not.
#define ROUNDED 0.05
// As seconds, this would be three million years.
#define SURELY_NANOSECONDS 1e14

// ---- Rotations ---------------------------------------------------------------------------------

static double squared_norm(const double q[4]) {
    return q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
}

bool rotation_from_quaternion(const double xyzw[4], size_t line, icp_matrix *rotation,
                              failure *error) {
    double squares = squared_norm(xyzw);
    if (!(fabs(squares - 1) < ROUNDED)) {
        return REFUSE(error,
                      "line %zu: the quaternion has length %.4g, not 1; a TUM row is "
                      "t x y z qx qy qz qw",
                      line, sqrt(squares));
    }
    icp_vector v = {xyzw[0], xyzw[1], xyzw[2]};
    icp_matrix skew = {{0, -v.z, v.y}, {v.z, 0, -v.x}, {-v.y, v.x, 0}};
    icp_matrix turn = matrix_add(matrix_times(xyzw[3], skew), multiply(skew, skew));
    *rotation = matrix_add(diagonal(1), matrix_times(2 / squares, turn));
    return true;
}

// KITTI's seven digits are taken as they are, as other tools do, so that the errors agree.
bool pose_from_rows(const double numbers[12], size_t line, icp_pose *pose, failure *error) {
    const double *n = numbers;
    icp_matrix rotation = {{n[0], n[1], n[2]}, {n[4], n[5], n[6]}, {n[8], n[9], n[10]}};
    icp_matrix gap = matrix_add(multiply(rotation, transpose(rotation)), diagonal(-1));
    double defect = sqrt(dot(gap.x, gap.x) + dot(gap.y, gap.y) + dot(gap.z, gap.z));
    if (!(defect < ROUNDED) || determinant(rotation) < 0) {
        return REFUSE(error,
                      "line %zu: the matrix %s; a KITTI row is r11 r12 r13 x r21 r22 r23 y r31 r32 "
                      "r33 z",
                      line, defect < ROUNDED ? "mirrors" : "is no rigid motion");
    }
    *pose =
        (icp_pose){defect < 1e-5 ? rotation : icp_rotation_repair(rotation), {n[3], n[7], n[11]}};
    return true;
}

// ---- Named columns -----------------------------------------------------------------------------

static bool mentions(span text, const char *word) {
    while (!is_empty(text) && !starts_with(text, word)) {
        text.begin++;
    }
    return !is_empty(text);
}

static span without_unit(span name) {
    const char *end = name.begin;
    while (end < name.end && *end != '[' && *end != '(') {
        end++;
    }
    return trim((span){name.begin, end});
}

// The place in t x y z qx qy qz qw, or -1. Knows tx, q_RS_w [], pose.orientation.x and the like.
static int place_of(span name) {
    name = without_unit(name);
    if (is_word(name, "t") || mentions(name, "time") || mentions(name, "stamp")) {
        return 0;
    }
    bool turns = starts_with(name, "q") || mentions(name, "orient") || mentions(name, "rot");
    bool shifts = span_length(name) == 1 || starts_with(name, "t") || starts_with(name, "p") ||
                  mentions(name, "position");
    for (int axis = 0; !is_empty(name) && axis < (turns ? 4 : 3 * shifts); axis++) {
        if (is_word((span){name.end - 1, name.end}, (char[]){"xyzw"[axis], '\0'})) {
            return (turns ? FIRST_OF_QUATERNION : 1) + axis;
        }
    }
    return -1;
}

static bool names_columns(span line, char separator, const text_table *table, pose_layout *layout) {
    text_row row;
    split_row(line, separator, &row);
    pose_layout named = {"columns", QUATERNION_ROW, QUATERNION_NUMBERS, .ticks_per_second = 1};
    unsigned found = 0;
    int column = separator == table->separator ? row.first : table->first;
    for (int i = row.first; i < row.end; i++) {
        span name = row.fields[i];
        if (separator == ' ' && (is_empty(without_unit(name)) || name.end[-1] == ':')) {
            continue; // a unit, or a label such as "format:"
        }
        int place = place_of(name);
        if (place >= 0 && !(found >> place & 1)) {
            found |= 1U << place;
            named.columns[place] = column;
        }
        column++;
    }
    bool complete = (found | 1) == (1U << QUATERNION_NUMBERS) - 1 && column >= table->end &&
                    column <= table->count;
    if (!(found & 1)) { // a time by another name, such as "sec", comes first
        named.columns[0] = table->first;
        for (int place = 1; place < QUATERNION_NUMBERS; place++) {
            complete &= named.columns[place] != table->first;
        }
    }
    if (complete) {
        named.ticks_per_second = mentions(line, "[ns]") || mentions(line, "(ns)") ? 1e9 : 1;
        *layout = named;
    }
    return complete;
}

static bool find_named_columns(span text, const text_table *table, pose_layout *layout) {
    line_reader lines = {.rest = skip_byte_order_mark(text)};
    bool found = false;
    for (span line; next_line(&lines, &line) && lines.number < table->first_line;) {
        strip_comment(&line);
        for (const char *separator = " \t;,"; *separator != '\0'; separator++) {
            found |= names_columns(line, *separator, table, layout);
        }
    }
    return found;
}

// ---- Columns without names ---------------------------------------------------------------------

static pose_layout in_file_order(const char *name, row_kind kind, int count, int first) {
    pose_layout layout = {name, kind, count, .ticks_per_second = 1};
    for (int i = 0; i < count; i++) {
        layout.columns[i] = first + i;
    }
    return layout;
}

static pose_layout euroc_layout(int first) {
    pose_layout layout = in_file_order("euroc", QUATERNION_ROW, QUATERNION_NUMBERS, first);
    for (int i = 0; i < 4; i++) { // w comes first
        layout.columns[FIRST_OF_QUATERNION + i] = first + FIRST_OF_QUATERNION + (i + 1) % 4;
    }
    return layout;
}

// A relation has no unit quaternion, and its second number is a time as its first is.
static bool looks_like_relations(text_table table) {
    pose_layout layout = in_file_order("", RELATION_ROW, QUATERNION_NUMBERS, table.first);
    int votes = 0;
    double n[QUATERNION_NUMBERS];
    failure ignored;
    for (int i = 0; i < SAMPLED_ROWS && table_next_row(&table) &&
                    table_read_row(&table, layout.columns, layout.count, n, &ignored);
         i++) {
        bool unit_length = fabs(squared_norm(n + FIRST_OF_QUATERNION) - 1) < ROUNDED;
        bool two_times = n[1] >= 0 && n[0] != n[1] && fabs(n[0] - n[1]) < 1e6;
        votes += two_times && !unit_length ? 1 : -1;
    }
    return votes > 0;
}

static bool has_nanoseconds(const text_table *table, int column) {
    double time = 0;
    char mark = '\0';
    return parse_marked_number(table->row.fields[column], &time, &mark) &&
           time > SURELY_NANOSECONDS;
}

static bool has_columns_of(const pose_layout *layout, pose_layout other) {
    return memcmp(layout->columns, other.columns, sizeof other.columns) == 0;
}

static bool guess_layout(const text_table *table, pose_content content, pose_layout *layout,
                         failure *error) {
    int width = table->end - table->first;
    if (width == QUATERNION_NUMBERS &&
        (content == ONLY_RELATIONS ||
         (content == POSES_OR_RELATIONS && looks_like_relations(*table)))) {
        *layout = in_file_order("relations", RELATION_ROW, width, table->first);
    } else if (content == ONLY_RELATIONS) {
        return REFUSE(error, "line %zu: found %d fields, but a relation has 8", table->first_line,
                      width);
    } else if (width == EUROC_COLUMNS || (width == QUATERNION_NUMBERS && table->separator == ',' &&
                                          has_nanoseconds(table, table->first))) {
        *layout = euroc_layout(table->first);
    } else if (width == QUATERNION_NUMBERS) {
        *layout = in_file_order("tum", QUATERNION_ROW, width, table->first);
    } else if (width == 12 || width == 16) {
        *layout = in_file_order("kitti", MATRIX_ROW, width, table->first);
    } else {
        return REFUSE(error,
                      "line %zu: found %d fields, but a pose has 8 (TUM: t x y z qx qy qz qw), 12 "
                      "(KITTI) or 17 (EuRoC)",
                      table->first_line, width);
    }
    return true;
}

bool find_pose_layout(span text, const text_table *table, pose_content content, pose_layout *layout,
                      failure *error) {
    if (content != ONLY_RELATIONS && find_named_columns(text, table, layout)) {
        pose_layout tum = in_file_order("tum", QUATERNION_ROW, QUATERNION_NUMBERS, table->first);
        layout->name = has_columns_of(layout, tum) ? tum.name : layout->name;
    } else if (!guess_layout(table, content, layout, error)) {
        return false;
    }
    bool is_euroc = has_columns_of(layout, euroc_layout(table->first));
    if ((is_euroc && table->end - table->first == EUROC_COLUMNS) ||
        ((is_euroc || strcmp(layout->name, "columns") == 0) &&
         has_nanoseconds(table, layout->columns[0]))) {
        layout->name = is_euroc ? "euroc" : layout->name;
        layout->ticks_per_second = 1e9;
    }
    return true;
}
