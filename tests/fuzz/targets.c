// libFuzzer's way into each parser that this project wrote. `make fuzz` runs them.
#include "grade/grade.h"
#include "run/evaluation.h"
#include "run/odometry_job.h"
#include "tests/samples.h"
#include "viewer/model/recording.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

typedef void fuzz_target(char *text, size_t size);

static const char *target_name;
static fuzz_target *chosen;

// Whatever is accepted must be whole, and whatever is refused must be the input's fault.
static void fuzz_cloud(char *text, size_t size) {
    char *exact = copy_of(text, size, 1); // so that a step past the end is seen
    loaded_cloud loaded = {0};
    failure error;
    if (read_any_format(phrase_of("a.%s", target_name).text, (span){exact, exact + size}, &loaded,
                        &error)) {
        finish_cloud(&loaded);
    } else if (!error.bad_input) {
        abort();
    }
    loaded_cloud_free(&loaded);
    free(exact);
}

static phrase as_file(const char *text, size_t size) {
    phrase path = phrase_of("%s.input", target_name);
    FILE *file = fopen(path.text, "wb");
    if (file == NULL || fwrite(text, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
    return path;
}

static void fuzz_matrix(char *text, size_t size) {
    cJSON *holder = cJSON_CreateObject();
    typed_pose pose;
    failure error;
    json_set_text(holder, "init", as_file(text, size).text);
    read_pose(holder->child, &pose, &error);
    cJSON_Delete(holder);
}

// A CARMEN log, all the way through the odometry.
static void fuzz_log(char *text, size_t size) {
    phrase scans = phrase_of("scans=%s", as_file(text, size).text);
    const char *words[] = {scans.text, size & 1 ? "preset=genz" : "preset=default"};
    odometry_job job;
    failure error;
    bool good = open_odometry(&(request){NULL, words, 2}, &job, &error);
    while (good && has_more_frames(&job)) {
        good = begin_frame(&job, &error) && finish_frame(&job, &error);
    }
    if (!good && !error.bad_input) {
        abort();
    }
    cJSON_Delete(good ? odometry_result(&job) : NULL);
    odometry_job_free(&job);
}

// The text is taken as poses or relations, as times, and as a calibration. Its size picks settings.
static void fuzz_trajectory(char *text, size_t size) {
    icp_pose poses[4];
    double stamps[] = {0, 1, 2, 3};
    for (int i = 0; i < 4; i++) {
        poses[i] = (icp_pose){icp_pose_identity().rotation, {i, i * i, 0}};
    }
    icp_trajectory path = {poses, stamps, 4};
    phrase file = as_file(text, size);
    static const char *const USES[] = {"truth", "estimate truth", "truth_times", "calibration"};
    for (int use = 0; use < 4; use++) {
        cJSON *parameters = cJSON_Parse("{\"trace\":true}");
        json_set_text(parameters, "align", word_at("none origin se3 sim3", (int)(size % 4)).text);
        json_set_text(parameters, "delta_unit", size & 4 ? "m" : "frames");
        json_set(parameters, "all_pairs", cJSON_CreateBool((size & 8) != 0));
        const char *keys = USES[use];
        for (phrase key; take_word(&keys, &key);) {
            json_set_text(parameters, key.text, file.text);
        }
        cJSON *result = NULL;
        failure error;
        if (!evaluate_estimate(use == 1 ? NULL : &path, use < 2 ? NULL : &path, parameters, &result,
                               &error) &&
            !error.bad_input) {
            abort();
        }
        cJSON_Delete(result);
        cJSON_Delete(parameters);
    }
}

// The text is taken as a parameter file, as a case's scene, and as one key=value.
static void fuzz_parameters(char *text, size_t size) {
    (void)size;
    cJSON *object = NULL;
    cJSON *parameters = default_parameters(icp_parameters);
    scene world = {0};
    failure error;
    apply_request(&(request){NULL, (const char *[]){text}, 1}, icp_parameters, parameters, &error);
    if (json_parse_file_text(text, &object, &error)) {
        apply_request(&(request){object, NULL, 0}, icp_parameters, parameters, &error);
        read_scene(object, &world, &error);
    }
    free(world.surfaces);
    cJSON_Delete(parameters);
    cJSON_Delete(object);
}

static void fuzz_replay(char *text, size_t size) {
    failure error;
    recording_free(
        record(&(order){.result_path = as_file(text, size).text}, NULL, NULL, NULL, &error));
}

// The first byte picks a stage that the student's program calls, or else lab 1's answers.
static void fuzz_grader(char *text, size_t size) {
    if (text[0] == '#') {
        file_set files = {0};
        cJSON *results = cJSON_Parse("{\"tests\":[]}");
        failure error;
        add_file(&files, "answers.txt", text, size);
        check_worksheet(&files, 1, NULL, results, &error);
        cJSON_Delete(results);
        file_set_free(&files);
        return;
    }
    const lab *course = all_labs[1 + (unsigned char)text[0] % 7];
    const stage *called = course->stages;
    for (int skipped = (unsigned char)text[0] / 6 % 8; skipped > 0 && called[2].name != NULL;
         skipped--) {
        called++;
    }
    cJSON *list = cJSON_Parse(text + (size > 0));
    pool memory = {0};
    value arguments[MAX_ARGUMENTS];
    phrase problem;
    bool good = true;
    for (int i = 0; good && called->arguments[i] != '\0'; i++) {
        good = read_value(cJSON_GetArrayItem(list, i), called->arguments[i], called->dimension,
                          arguments, &memory, &arguments[i], &problem);
    }
    if (good) {
        called->solve(&(solver){.lab = course, .memory = &memory, .dimension = called->dimension},
                      arguments, NO_MISTAKE);
    }
    pool_release(&memory, 0);
    cJSON_Delete(list);
}

static const struct {
    const char *name;
    fuzz_target *run;
    const char *seeds[3];
} TEXT_TARGETS[] = {
    {"csv",
     fuzz_cloud,
     {"Scan\nid;X (m);y;z;time\n1;0,5;\"2\";3e1;7 # remark\n", "2\n1.5 2 3\r\n4 nan 6",
      "# x y nx ny\n1,2,0,1"}},
    {"matrix",
     fuzz_matrix,
     {"array([[1., 0., 2.],\n [0., 1., 3.],\n [0, 0, 1]])", "Pose\n1;0;0;0,5\n0;1;0;0\n0;0;1;0\n"}},
    {"log",
     fuzz_log,
     {"FLASER 5 1 1.1 1.2 1.1 1 0 0 0 0 0 0 1 host 1\nFLASER 5 1 1.1 1.2 1.1 1 0.1 0 0 0 0 0 2 "
      "host 2\n",
      "PARAM robot_front_laser_max 9\nROBOTLASER1 0 -1 2 0.01 9 0 0 4 1 1 1 1 0 0 0 0 0 0 0 0 0 0 "
      "0 0 1 host 1\n"}},
    {"trajectory",
     fuzz_trajectory,
     {"#time "
      "[ns],p_x,p_y,p_z,q_w,q_x,q_y,q_z\n0,0,0,0,1,0,0,0\n1e9,1,0,0,0,0,0,1\n2e9,1,2.5,0,1,0,0,0",
      "# Tr: 0 -1 0 0 0 0 -1 0 1 0 0 2\n1 0 0 0 0 1 0 0 0 0 1 200\n",
      "0 1.5 1 0 0 0 0 0.1\n3 1 2 0 0 0 0 0\n"}},
    {"parameters",
     fuzz_parameters,
     {"Title\n{\"threshold\": [2, 1], /* a */ \"lock\": \"x y\", \"init\": {\"rotation_deg\": 3}} "
      "// b",
      "init.translation.x=1",
      "{\"dimension\":3,\"sensor\":{\"beams\":9,\"range\":5},\"shapes\":[{\"shape\":\"cylinder\","
      "\"centre\":[0,0,0],\"radius\":1,\"height\":2},{\"shape\":\"box\",\"from\":[0,0,0],\"to\":[1,"
      "1,1],\"only\":\"source\"}]}"}},
    {"replay",
     fuzz_replay,
     {"{\"trace\":{\"source\":[[0,0],[2,0]],\"target\":[[0.3,0],[2,1]],\"truth\":[[1,0,0],[0,1,0],["
      "0,0,1]]},\"history\":[{\"T_target_source\":[[1,0,0],[0,1,0],[0,0,1]],\"threshold\":1,"
      "\"classes\":\"pt\",\"correspondences\":{\"target\":[1,-1],\"weight\":[1,0]}}]}"}},
    {"grader",
     fuzz_grader,
     {"#\nnear_rmse = 2,5 cm\nedge: 80\nring_remedy = b",
      "7[[[0,0],[1,2],[3,1]],[[1,0],[2,2],[0,3]],[0,-1,2],0.5]", "8[[0.1,2,0.3],0.5]"}},
};

static void plant_seed(const char *corpus, const char *bytes, size_t size) {
    static int count;
    failure error;
    if (!write_bytes(phrase_of("%s/seed_%d", corpus, count++).text, bytes, size, &error)) {
        abort();
    }
}

// The first argument is the folder of the corpus, or one input to run again.
int LLVMFuzzerInitialize(int *count, char ***arguments) { // NOLINT(readability-non-const-parameter)
    const char *corpus =
        *count > 1 && kind_of_entry((*arguments)[1], NULL) == ENTRY_FOLDER ? (*arguments)[1] : NULL;
    const char *wanted = getenv("ICPLAB_FUZZ");
    target_name = wanted ? wanted : "ply";
    chosen = fuzz_cloud;
    for (size_t i = 0; i < sizeof TEXT_TARGETS / sizeof *TEXT_TARGETS; i++) {
        bool named = strcmp(TEXT_TARGETS[i].name, target_name) == 0;
        chosen = named ? TEXT_TARGETS[i].run : chosen;
        for (int j = 0; named && corpus != NULL && j < 3 && TEXT_TARGETS[i].seeds[j] != NULL; j++) {
            plant_seed(corpus, TEXT_TARGETS[i].seeds[j], strlen(TEXT_TARGETS[i].seeds[j]));
        }
    }
    for (const sample *file = SAMPLES; corpus != NULL && file->name != NULL; file++) {
        if (has_extension(file->name, phrase_of(".%s", target_name).text)) {
            plant_seed(corpus, file->bytes, file->size);
        }
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = memcpy(allocate_zeroed(size + 1, 1), bytes, size);
    chosen(text, size);
    free(text);
    return 0;
}
