#include "results.h"

#include <stdlib.h>
#include <string.h>

const char *const method_names[METHODS] = {"point_to_point", "point_to_plane", "symmetric",
                                           "gicp",           "vgicp",          "genz"};

enum { LINE_SIZE = 4096, MAX_WORDS = 32 };

static void delete_json(void *json) {
    cJSON_Delete(json);
}

cJSON *kept_until_exit(cJSON *json) {
    release_at_exit(json, delete_json);
    return json;
}

static cJSON *try_line(char *line, failure *error) {
    const char *words[MAX_WORDS];
    size_t count = 0;
    for (char *word = strtok(line, " "); word != NULL && count < MAX_WORDS;
         word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    registration job = {0};
    cJSON *parsed = NULL;
    if (run_registration(&(request){NULL, words, count}, &job, error)) {
        cJSON *result = registration_result(&job);
        char *text = json_print(result);
        parsed = kept_until_exit(cJSON_Parse(text));
        cJSON_free(text);
        cJSON_Delete(result);
    }
    registration_free(&job);
    return parsed;
}

// Formats the variable arguments behind what `line` already holds.
#define APPEND_ARGUMENTS(line, format)                                                             \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf((line) + strlen(line), LINE_SIZE - strlen(line), format, arguments);             \
        va_end(arguments);                                                                         \
    } while (0)

const cJSON *icp(const char *format, ...) {
    char line[LINE_SIZE] = "";
    APPEND_ARGUMENTS(line, format);
    failure error;
    const cJSON *result = try_line(line, &error);
    if (result == NULL) {
        fail_msg("%s", error.message);
    }
    return result;
}

const cJSON *icp_on(icp_cloud source, icp_cloud target, const char *format, ...) {
    char line[LINE_SIZE] = "";
    APPEND_ARGUMENTS(line, format);
    return icp("%s %s", cloud_arguments(source, target).text, line);
}

failure refusal(const char *format, ...) {
    char line[LINE_SIZE] = "";
    APPEND_ARGUMENTS(line, format);
    failure error = {0};
    assert_null(try_line(line, &error));
    assert_true(error.bad_input);
    return error;
}

static test_path write_scratch_cloud(const char *name, icp_cloud cloud) {
    test_path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    assert_non_null(file);
    write_cloud(file, name, &(loaded_cloud){.cloud = cloud}, NULL);
    assert_int_equal(fclose(file), 0);
    return path;
}

phrase cloud_arguments(icp_cloud source, icp_cloud target) {
    phrase arguments = {""};
    append(&arguments, "source=%s target=%s", write_scratch_cloud("a.csv", source).text,
           write_scratch_cloud("b.csv", target).text);
    return arguments;
}

phrase pose_text(icp_pose pose) {
    icp_vector rows[] = {pose.rotation.x, pose.rotation.y, pose.rotation.z};
    phrase text = {"["};
    for (int i = 0; i < 3; i++) {
        append(&text, "[%.17g,%.17g,%.17g,%.17g],", rows[i].x, rows[i].y, rows[i].z,
               component(pose.translation, i));
    }
    append(&text, "[0,0,0,1]]");
    return text;
}

const cJSON *item_at(const cJSON *result, const char *path) {
    const cJSON *item = result;
    for (const char *rest = path; *rest != '\0'; rest += *rest == '.') {
        phrase key = {""};
        append(&key, "%.*s", (int)strcspn(rest, "."), rest);
        rest += strlen(key.text);
        item = cJSON_IsArray(item) ? cJSON_GetArrayItem(item, (int)strtol(key.text, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(item, key.text);
    }
    if (item == NULL) {
        fail_msg("the result has no %s", path);
    }
    return item;
}

double number_at(const cJSON *result, const char *path) {
    const cJSON *item = item_at(result, path);
    assert_true(cJSON_IsNumber(item) || cJSON_IsNull(item));
    return cJSON_GetNumberValue(item);
}

const char *text_at(const cJSON *result, const char *path) {
    const cJSON *item = item_at(result, path);
    assert_true(cJSON_IsString(item));
    return cJSON_GetStringValue(item);
}

int length_at(const cJSON *result, const char *path) {
    return cJSON_GetArraySize(item_at(result, path));
}

icp_pose pose_of(const cJSON *result) {
    typed_pose typed;
    failure error;
    assert_true(read_pose(item_at(result, "T_target_source"), &typed, &error));
    assert_near(typed.repaired, 0, 1e-13);
    return typed.pose;
}

void assert_errors_below(const cJSON *result, double degrees, double distance) {
    assert_near(number_at(result, "rotation_error_deg"), 0, degrees);
    assert_near(number_at(result, "translation_error"), 0, distance);
}

void assert_same_json(const cJSON *first, const cJSON *second) {
    cJSON *copies[] = {cJSON_Duplicate(first, true), cJSON_Duplicate(second, true)};
    char *texts[] = {json_print(copies[0]), json_print(copies[1])};
    assert_true(strcmp(texts[0], texts[1]) == 0);
    for (int i = 0; i < 2; i++) {
        cJSON_free(texts[i]);
        cJSON_Delete(copies[i]);
    }
}
