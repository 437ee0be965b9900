#include "run/poses.h"

#include "core/algebra.h"
#include "io/io.h"
#include "run/fields.h"

// Rounding a rotation to two decimals stays within this; a scale or a shear does not.
#define REPAIRABLE 0.03

static const field pose_fields[] = {
    {"rotation_deg", NUMBER | NUMBERS, .low = -1e6, .high = 1e6},
    {"translation", .kinds = VECTOR},
    {0},
};

static bool read_angles(const cJSON *object, typed_pose *typed, failure *error) {
    const cJSON *rotation = json_get(object, "rotation_deg");
    icp_vector angles = {0, 0, json_number(object, "rotation_deg", 0)};
    if (rotation != NULL && !cJSON_IsNumber(rotation) && json_read_vector(rotation, &angles) != 3) {
        return REFUSE(error, "rotation_deg: must be one angle about z, or [roll, pitch, yaw]");
    }
    typed->pose.rotation = icp_rotation_from_angles(times(DEGREE, angles));
    json_read_vector(json_get(object, "translation"), &typed->pose.translation);
    return check_fields(object, pose_fields, "key", error);
}

static bool read_rows(const cJSON *rows, small_matrix *matrix, failure *error) {
    for (const cJSON *row = rows->child; row != NULL; row = row->next) {
        int columns = matrix->rows < 4 ? json_read_numbers(row, matrix->at[matrix->rows], 4) : -1;
        if (columns < 0 || (matrix->rows++ > 0 && columns != matrix->columns)) {
            return REFUSE(error,
                          "a matrix must be a list of 3 rows of 3 numbers (2D), or 4 of 4 (3D)");
        }
        matrix->columns = columns;
    }
    return true;
}

static bool check_layout(const small_matrix *matrix, failure *error) {
    int dimension = matrix->columns - 1;
    if (dimension < 2 || matrix->rows < dimension || matrix->rows > matrix->columns) {
        return REFUSE(
            error, "a matrix must be 3x3 (2D) or 4x4 (3D), with or without its last row, not %dx%d",
            matrix->rows, matrix->columns);
    }
    for (int column = 0; matrix->rows > dimension && column <= dimension; column++) {
        if (!(fabs(matrix->at[dimension][column] - (column == dimension)) < 1e-6)) {
            return REFUSE(error,
                          "the last row must be %s1; is the matrix transposed, or a bare rotation?",
                          dimension == 2 ? "0 0 " : "0 0 0 ");
        }
    }
    return true;
}

static bool take_matrix(const small_matrix *matrix, typed_pose *typed, failure *error) {
    if (!check_layout(matrix, error)) {
        return false;
    }
    const double(*m)[4] = matrix->at;
    icp_pose pose = {
        {{m[0][0], m[0][1], m[0][2]}, {m[1][0], m[1][1], m[1][2]}, {m[2][0], m[2][1], m[2][2]}},
        {m[0][3], m[1][3], m[2][3]}};
    typed->matrix_for_2d = matrix->columns == 3;
    if (typed->matrix_for_2d) {
        pose = (icp_pose){{{m[0][0], m[0][1], 0}, {m[1][0], m[1][1], 0}, {0, 0, 1}},
                          {m[0][2], m[1][2], 0}};
    }
    typed->pose = pose;
    return true;
}

static bool pose_from_matrix(const small_matrix *matrix, typed_pose *typed, failure *error) {
    if (!take_matrix(matrix, typed, error)) {
        return false;
    }
    icp_pose pose = typed->pose;
    if (determinant(pose.rotation) < 0) {
        return REFUSE(
            error, "the matrix has a negative determinant: it mirrors, which no rigid motion does");
    }
    typed->pose = (icp_pose){icp_rotation_repair(pose.rotation), pose.translation};
    icp_matrix change = matrix_add(typed->pose.rotation, matrix_times(-1, pose.rotation));
    typed->repaired = sqrt(trace_of(multiply(change, transpose(change))));
    if (!(typed->repaired <= REPAIRABLE) || !isfinite(length(pose.translation))) {
        return REFUSE(error, "the matrix is no rigid motion: the rows of its rotation must be "
                             "perpendicular unit vectors");
    }
    return true;
}

static bool read_matrix_file(const char *path, typed_pose *typed, failure *error) {
    small_matrix matrix = {0};
    if (!read_matrix(path, &matrix, error)) {
        return false;
    }
    if (!pose_from_matrix(&matrix, typed, error)) {
        failure_add_context(error, path);
        return false;
    }
    return true;
}

bool read_pose(const cJSON *value, typed_pose *pose, failure *error) {
    *pose = (typed_pose){icp_pose_identity(), .given = value != NULL, .planar = true};
    if (value == NULL) {
        return true;
    }
    small_matrix matrix = {0};
    bool good = false;
    if (cJSON_IsObject(value)) {
        good = read_angles(value, pose, error);
    } else if (cJSON_IsString(value)) {
        good = read_matrix_file(value->valuestring, pose, error);
    } else {
        good = read_rows(value, &matrix, error) && pose_from_matrix(&matrix, pose, error);
    }
    if (!good) {
        failure_add_context(error, value->string);
    }
    icp_vector up = pose->pose.rotation.z;
    pose->planar = up.x == 0 && up.y == 0 && up.z > 0 && pose->pose.translation.z == 0;
    return good;
}

bool read_any_matrix(const cJSON *rows, typed_pose *pose, failure *error) {
    small_matrix matrix = {0};
    *pose = (typed_pose){icp_pose_identity(), .given = rows != NULL};
    return rows == NULL || (read_rows(rows, &matrix, error) && take_matrix(&matrix, pose, error));
}

cJSON *json_pose(icp_pose pose, int dimension) {
    icp_vector rows[] = {pose.rotation.x, pose.rotation.y, pose.rotation.z};
    cJSON *matrix = cJSON_CreateArray();
    for (int i = 0; i <= dimension; i++) {
        cJSON *row = json_vector(i < dimension ? rows[i] : (icp_vector){0, 0, 0}, dimension);
        cJSON_AddItemToArray(
            row, cJSON_CreateNumber(i < dimension ? component(pose.translation, i) : 1));
        cJSON_AddItemToArray(matrix, row);
    }
    return matrix;
}

pose_errors errors_from_truth(icp_pose pose, const typed_pose *truth) {
    if (!truth->given) {
        return (pose_errors){NAN, NAN};
    }
    return (pose_errors){icp_rotation_difference(pose.rotation, truth->pose.rotation) / DEGREE,
                         distance_between(pose.translation, truth->pose.translation)};
}
