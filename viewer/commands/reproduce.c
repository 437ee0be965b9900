// experiment reproduce: every case's figure, inputs and outputs, and the pictures of the manual
// and the labs; and the experiments of the GenZ-ICP paper.
#include "run/canned_cases.h"
#include "run/csv.h"
#include "run/registration.h"
#include "run/sweep.h"
#include "viewer/commands/genz.h"

#include <string.h>

#define INDEX "reproduced.json"

// The files of `view`, each with its parameters.
static const char *const views[][2] = {
    {"gallery.png", "{}"},
    {"outliers.gif", "{\"case\":\"outliers\",\"size\":[900,540]}"},
    {"compare.png", "{\"case\":\"outliers\",\"compare\":{\"threshold\":0.5},\"size\":[1100,620]}"},
    {"basin.png", "{\"case\":\"bad_init\",\"basin\":\"angle_x\",\"size\":[1100,620]}"},
    {"sequence.png", "{\"case\":\"long_corridor\",\"preset\":\"genz\",\"frames\":111,\"follow\":"
                     "true,\"size\":[1100,620]}"},
};

static const char angle_sweep[] =
    "{\"init.rotation_deg\":{\"from\":-180,\"to\":179,\"steps\":360}}";

typedef struct {
    const char *folder;
    cJSON *files; // the paths written so far
} workplace;

static const char *add_file(const workplace *place, const char *name) {
    cJSON *path = cJSON_CreateString(phrase_of("%s/%s", place->folder, name).text);
    cJSON_AddItemToArray(place->files, path);
    return path->valuestring;
}

bool write_view(cJSON *parameters, const char *path, failure *error) {
    answer reply = {0};
    json_set_text(parameters, "export", path);
    bool good = run_view(&(invocation){{parameters, NULL, 0}, .table = commands[VIEW].parameters},
                         &reply, error);
    cJSON_Delete(reply.document);
    cJSON_Delete(parameters);
    return good;
}

static bool write_plot(const workplace *place, const char *name, const cJSON *document,
                       failure *error) {
    cJSON *own = default_parameters(commands[PLOT].parameters);
    json_set_text(own, "export", add_file(place, name));
    bool good = plot_document(document, own, error);
    cJSON_Delete(own);
    return good;
}

// The case as it fails, or with its remedy: a row of the summary, and a folder of its own.
static bool write_run(const workplace *place, const char *name, bool remedy, cJSON *summary,
                      failure *error) {
    phrase folder = phrase_of("%s/%s%s", place->folder, name, remedy ? "/remedy" : "");
    workplace own = {folder.text, place->files};
    cJSON *asked = cJSON_CreateObject();
    json_set_text(asked, "case", name);
    cJSON_AddBoolToObject(asked, "remedy", remedy);
    registration job = {0};
    bool good = run_registration(&(request){asked, NULL, 0}, &job, error);
    if (good) {
        cJSON *row = cJSON_Duplicate(asked, true);
        add_outcome(row, &job);
        cJSON_AddItemToArray(summary, row);
        json_set_text(job.parameters, "save", folder.text);
    }
    cJSON *result = good ? registration_result(&job) : NULL;
    const char *saved = "source.csv target.csv aligned.csv summary.csv";
    for (phrase file; take_word(&saved, &file);) {
        add_file(&own, file.text);
    }
    good = good && save_registration(&job, result, error) &&
           write_plot(&own, "curves.png", result, error) &&
           json_write_file(result, add_file(&own, "result.json"), error) &&
           (remedy || json_write_file(job.lesson.file, add_file(&own, "case.json"), error)) &&
           write_view(cJSON_Duplicate(asked, true), add_file(&own, "figure.png"), error);
    cJSON_Delete(result);
    cJSON_Delete(asked);
    registration_free(&job);
    return good;
}

static bool write_cases(const workplace *place, failure *error) {
    cJSON *summary = cJSON_CreateArray();
    bool good = true;
    for (const canned_case *canned = canned_cases; good && canned->name != NULL; canned++) {
        good = write_run(place, canned->name, false, summary, error) &&
               write_run(place, canned->name, true, summary, error);
    }
    good = good && write_csv_file(summary, add_file(place, "summary.csv"), error);
    cJSON_Delete(summary);
    return good;
}

static bool write_angle_sweep(const workplace *place, failure *error) {
    cJSON *vary = cJSON_Parse(angle_sweep);
    cJSON *document = NULL;
    sweep plan;
    bool good =
        plan_sweep(&(request){NULL, (const char *[]){"case=bad_init"}, 1}, vary, &plan, error) &&
        perform_sweep(&plan, &document, error) && write_plot(place, "angle.png", document, error) &&
        write_csv_file(json_get(document, "runs"), add_file(place, "angle.csv"), error);
    sweep_free(&plan);
    cJSON_Delete(document);
    cJSON_Delete(vary);
    return good;
}

static bool reproduce_icp(const workplace *place, failure *error) {
    bool good = write_cases(place, error) && write_angle_sweep(place, error);
    for (size_t i = 0; good && i < sizeof views / sizeof *views; i++) {
        good = write_view(cJSON_Parse(views[i][1]), add_file(place, views[i][0]), error);
    }
    return good && write_lab_pictures(place->folder, place->files, error);
}

static phrase icp_names(void) {
    phrase names = {"summary.csv angle.png angle.csv labs"};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        append(&names, " %s", views[i][0]);
    }
    for (const canned_case *canned = canned_cases; canned->name != NULL; canned++) {
        append(&names, " %s", canned->name);
    }
    return names;
}

static const struct {
    const char *name;
    study_writer *write;
} genz_files[] = {
    {"report.md", write_report},
    {"paper.md", write_paper},
    {"runs.csv", write_runs},
    {"table.csv", write_table},
    {"ape.png", draw_ape},
    {"rpe.png", draw_rpe},
    {"ablation.csv", write_ablation},
    {"ablation.png", draw_ablation},
    {"alpha.png", draw_alpha},
    {"condition.csv", write_conditions},
    {"condition.png", draw_conditions},
    {"sweep.csv", write_sweep},
    {"sweep.png", draw_sweep},
};

static bool reproduce_genz(const workplace *place, const cJSON *own, failure *error) {
    study work = {(int)json_number(own, "seeds", 1), (int)json_number(own, "frames", 0), NULL};
    bool good = run_study(&work, error);
    for (size_t i = 0; good && i < sizeof genz_files / sizeof *genz_files; i++) {
        good = genz_files[i].write(&work, add_file(place, genz_files[i].name), error);
    }
    study_free(&work);
    return good;
}

static phrase genz_names(void) {
    phrase names = {""};
    for (size_t i = 0; i < sizeof genz_files / sizeof *genz_files; i++) {
        append(&names, " %s", genz_files[i].name);
    }
    return names;
}

// An earlier run's files are replaced. Files of the same names from anywhere else are somebody's
// work. Each experiment has an index of its own, which vouches only for its own names.
static bool check_folder(const char *folder, const char *names, failure *error) {
    if (strlen(folder) > 800) {
        return REFUSE(error, "folder: the path is too long");
    }
    phrase index = phrase_of("%s/" INDEX, folder);
    for (phrase name; !file_exists(index.text) && take_word(&names, &name);) {
        if (file_exists(phrase_of("%s/%s", folder, name.text).text)) {
            return REFUSE(
                error,
                "folder: %s/%s exists and is not from an earlier reproduce; choose another folder",
                folder, name.text);
        }
    }
    return true;
}

// The index is written first too, so that an interrupted run can be repeated.
static bool run_experiment(const char *folder, bool genz, const cJSON *own, cJSON *all_files,
                           failure *error) {
    cJSON *index = list_of_files(NULL);
    workplace place = {folder, json_get(index, "files")};
    bool good = make_folder(folder, error) &&
                json_write_file(index, phrase_of("%s/" INDEX, folder).text, error) &&
                (genz ? reproduce_genz(&place, own, error) : reproduce_icp(&place, error)) &&
                json_write_file(index, add_file(&place, INDEX), error);
    while (place.files->child != NULL) {
        cJSON_AddItemToArray(all_files, cJSON_DetachItemFromArray(place.files, 0));
    }
    cJSON_Delete(index);
    return good;
}

bool run_reproduce(const invocation *call, answer *reply, failure *error) {
    cJSON *own = NULL;
    reply->document = list_of_files(NULL);
    bool good = read_own_parameters(call, &own, error);
    cJSON *files = json_get(reply->document, "files");
    const char *folder = good ? json_text(own, "folder") : "";
    phrase inner = phrase_of("%s/genz", folder);
    bool icp = !json_is_word(own, "experiment", "genz");
    bool genz = !json_is_word(own, "experiment", "icp");
    good = good && (!icp || check_folder(folder, icp_names().text, error)) &&
           (!genz || check_folder(inner.text, genz_names().text, error)) &&
           (!icp || run_experiment(folder, false, own, files, error)) &&
           (!genz || run_experiment(inner.text, true, own, files, error));
    cJSON_Delete(own);
    return good;
}
