// Lab 1 has no programming. Each student gets three case files, and writes down what ICP does.
#include "grade/worksheet.h"
#include "run/registration.h"

#include <stdlib.h>

const lab why_icp_fails_lab = {.name = "why_icp_fails", .title = "Why ICP fails"};

enum { MOST_DRAWS = 200 };
const char *const case_names[CASES] = {"angle.json", "outliers.json", "ring.json"};

// A choice lists the right option first. Each student gets them in another order.
const worksheet_item worksheet_items[ITEMS] = {
    {"near_start",
     "near_rmse",
     5,
     NEAR_RUN,
     "rmse",
     "Run angle.json as it is. What is the final rmse?",
     {0}},
    {"near_start",
     "near_rotation_error",
     5,
     NEAR_RUN,
     "rotation_error_deg",
     "And the rotation error, in degrees?",
     {0}},
    {"far_start",
     "far_rmse",
     5,
     FAR_RUN,
     "rmse",
     "Run it with init.rotation_deg=170. What is the final rmse?",
     {0}},
    {"far_start",
     "far_rotation_error",
     5,
     FAR_RUN,
     "rotation_error_deg",
     "And the rotation error, in degrees?",
     {0}},
    {"basin_edge",
     "edge",
     15,
     EDGE,
     NULL,
     "Raise init.rotation_deg in whole degrees from its value in angle.json. What is the first\n# "
     "value at which the rotation error ends above 10 degrees?",
     {0}},
    {"wide_threshold",
     "wide_rmse",
     5,
     WIDE_RUN,
     "rmse",
     "Run outliers.json with threshold=10. What is the final rmse?",
     {0}},
    {"wide_threshold",
     "wide_rotation_error",
     5,
     WIDE_RUN,
     "rotation_error_deg",
     "And the rotation error, in degrees?",
     {0}},
    {"narrow_threshold",
     "narrow_rmse",
     5,
     NARROW_RUN,
     "rmse",
     "Run it with threshold=0.5. What is the final rmse?",
     {0}},
    {"narrow_threshold",
     "narrow_coverage",
     5,
     NARROW_RUN,
     "coverage",
     "And the coverage, as a share from 0 to 1?",
     {0}},
    {"comparing_residuals",
     "why_not_comparable",
     15,
     CHOICE,
     NULL,
     "Why does the lower of those two residuals not show by itself which pose is better?",
     {"They are taken over different sets of pairs.", "They are measured in different units.",
      "The two runs made different numbers of iterations."}},
    {"ring",
     "ring_rotation_error",
     5,
     RING_RUN,
     "rotation_error_deg",
     "Run ring.json. What is the rotation error, in degrees?",
     {0}},
    {"ring",
     "ring_remedy",
     10,
     CHOICE,
     NULL,
     "What would recover the ring's rotation?",
     {"Only a measurement from elsewhere, such as a gyroscope.",
      "More iterations and a tighter tolerance.", "A smaller threshold."}},
    {"lesson",
     "small_residual",
     15,
     CHOICE,
     NULL,
     "What does a small residual show?",
     {"That the accepted pairs are close, and no more.", "That the pose is right.",
      "That the pose is right, provided the coverage is 1."}},
};

void worksheet_free(worksheet *sheet) {
    for (int i = 0; i < RUNS; i++) {
        cJSON_Delete(sheet->results[i]);
        cJSON_Delete(i < CASES ? sheet->cases[i] : NULL);
    }
    *sheet = (worksheet){0};
}

static double drawn(random_stream *random, int low, int high) {
    return low + (double)random_index(random, (size_t)(high - low) + 1);
}

// The L of the canned cases, with other lengths and poses.
static cJSON *draw_corner(random_stream *random, bool with_outliers) {
    double long_arm = drawn(random, 50, 80);
    double short_arm = drawn(random, 25, 42);
    double angle = drawn(random, 5, 45);
    double x = drawn(random, 10, 60) / 100;
    double y = drawn(random, -60, -10) / 100;
    double far = drawn(random, 40, 55) / 10;
    phrase outliers = phrase_of(",{\"shape\":\"segment\",\"from\":[%g,3],\"to\":[%g,3],\"points\":%"
                                "g,\"only\":\"source\",\"frame\":\"source\"}",
                                far, far + 3, drawn(random, 20, 45));
    return cJSON_Parse(
        phrase_of("{\"schema\":1,\"title\":\"%s\",\"parameters\":{\"threshold\":10,"
                  "\"truth\":{\"rotation_deg\":%g,\"translation\":[%g,%g]},\"init\":{\"rotation_"
                  "deg\":%g,\"translation\":[%g,%g]}},"
                  "\"scene\":{\"dimension\":2,\"shapes\":[{\"shape\":\"segment\",\"from\":[0,0],"
                  "\"to\":[%g,0],\"points\":%g},"
                  "{\"shape\":\"segment\",\"from\":[0,0],\"to\":[0,%g],\"points\":%g}%s]}}",
                  with_outliers ? "Your L with outliers" : "Your L", angle, x, y, angle + 3,
                  x - 0.06, y + 0.07, long_arm / 20, long_arm + 1, short_arm / 20, short_arm + 1,
                  with_outliers ? outliers.text : "")
            .text);
}

static cJSON *draw_ring(random_stream *random) {
    double angle = 3 * drawn(random, 10, 55);
    return cJSON_Parse(
        phrase_of("{\"schema\":1,\"title\":\"Your "
                  "ring\",\"parameters\":{\"threshold\":0.5,\"truth\":{\"rotation_deg\":-21},"
                  "\"init\":{\"rotation_deg\":%g}},\"scene\":{\"dimension\":2,\"shapes\":[{"
                  "\"shape\":\"arc\",\"centre\":[0,0],\"radius\":%g,\"points\":120}]}}",
                  angle - 21, drawn(random, 8, 16) / 10)
            .text);
}

// The job keeps a case that has the name it is asked for, so the file need not exist.
static cJSON *run_case(registration *job, const cJSON *file, const char *name,
                       const char *setting) {
    forget_case(&job->lesson);
    job->lesson = (loaded_case){copy_text(name), cJSON_Duplicate(file, true)};
    failure ignored;
    bool ran = run_registration(
        &(request){NULL, (const char *[]){phrase_of("case=%s", name).text, "rivals=false", setting},
                   3},
        job, &ignored);
    return ran ? registration_result(job) : NULL;
}

double worksheet_outcome(const worksheet *sheet, source_of_answer run, const char *key) {
    return json_number(sheet->results[run], key, NAN);
}

static bool shows_the_lessons(const worksheet *sheet) {
    const char *error = "rotation_error_deg";
    return worksheet_outcome(sheet, NEAR_RUN, error) > 0.05 &&
           worksheet_outcome(sheet, NEAR_RUN, error) < 3 &&
           worksheet_outcome(sheet, FAR_RUN, error) > 45 &&
           worksheet_outcome(sheet, WIDE_RUN, error) > 20 &&
           worksheet_outcome(sheet, NARROW_RUN, error) < 3 &&
           worksheet_outcome(sheet, NARROW_RUN, "rmse") > 1e-3 &&
           worksheet_outcome(sheet, NARROW_RUN, "coverage") < 0.9 &&
           worksheet_outcome(sheet, RING_RUN, "rmse") < 1e-9 &&
           worksheet_outcome(sheet, RING_RUN, error) > 20;
}

static void work_out(worksheet *sheet) {
    static const struct {
        int file;
        const char *setting;
    } runs[RUNS] = {{ANGLE, "trim=1"},
                    {ANGLE, "init.rotation_deg=170"},
                    {OUTLIERS, "threshold=10"},
                    {OUTLIERS, "threshold=0.5"},
                    {RING, "trim=1"}};
    registration job = {0};
    for (int i = RUNS - 1; i >= 0; i--) {
        sheet->results[i] =
            run_case(&job, sheet->cases[runs[i].file], case_names[runs[i].file], runs[i].setting);
    }
    sheet->edge = json_number(json_get(json_get(sheet->cases[ANGLE], "parameters"), "init"),
                              "rotation_deg", 0);
    for (bool holds = true; holds && sheet->edge < 170;) {
        cJSON *result = run_case(&job, sheet->cases[ANGLE], case_names[ANGLE],
                                 phrase_of("init.rotation_deg=%g", ++sheet->edge).text);
        holds = json_number(result, "rotation_error_deg", 180) <= 10;
        cJSON_Delete(result);
    }
    registration_free(&job);
}

bool draw_worksheet(worksheet *sheet, uint64_t seed, failure *error) {
    random_stream random = {seed};
    *sheet = (worksheet){0};
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        worksheet_free(sheet);
        sheet->cases[ANGLE] = draw_corner(&random, false);
        sheet->cases[OUTLIERS] = draw_corner(&random, true);
        sheet->cases[RING] = draw_ring(&random);
        for (size_t i = 0; i < ITEMS; i++) {
            sheet->right_option[i] = random_index(&random, OPTIONS);
        }
        work_out(sheet);
        if (shows_the_lessons(sheet)) {
            return true;
        }
    }
    return FAIL(error, "found no cases that show the lessons");
}

double expected_number(const worksheet *sheet, size_t item) {
    return worksheet_items[item].source == EDGE
               ? sheet->edge
               : worksheet_outcome(sheet, worksheet_items[item].source,
                                   worksheet_items[item].measure);
}

static void write_item(growing_text *to, const worksheet *sheet, size_t item, bool solution) {
    add_text(to, phrase_of("\n# %s\n", worksheet_items[item].text).text);
    for (size_t place = 0; worksheet_items[item].source == CHOICE && place < OPTIONS; place++) {
        size_t option = (place + OPTIONS - sheet->right_option[item]) % OPTIONS;
        add_text(
            to, phrase_of("#   %c) %s\n", (int)('a' + place), worksheet_items[item].options[option])
                    .text);
    }
    phrase right = worksheet_items[item].source == CHOICE
                       ? phrase_of("%c", (int)('a' + sheet->right_option[item]))
                       : phrase_of("%.4g", expected_number(sheet, item));
    add_text(to,
             phrase_of("%s = %s\n", worksheet_items[item].key, solution ? right.text : "").text);
}

bool add_worksheet(file_set *files, uint64_t seed, bool solution, failure *error) {
    worksheet sheet;
    growing_text answers = {0};
    bool drawn = draw_worksheet(&sheet, seed, error);
    if (drawn) {
        add_text(&answers, "# Write each answer after its =. Give numbers to three digits or more, "
                           "and choices as a letter.\n");
        for (size_t item = 0; item < ITEMS; item++) {
            write_item(&answers, &sheet, item, solution);
        }
        add_file(files, "answers.txt", answers.text, answers.size);
    }
    for (int i = 0; drawn && i < CASES; i++) {
        add_json(files, case_names[i], cJSON_Duplicate(sheet.cases[i], true));
    }
    free(answers.text);
    worksheet_free(&sheet);
    return drawn;
}
