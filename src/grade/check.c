// Grades one folder.
#include "grade/grade.h"
#include "io/io.h"

#include <stdlib.h>
#include <string.h>

void add_test(cJSON *results, const char *name, double score, double most, bool passed,
              const char *feedback) {
    cJSON *tests = json_get(results, "tests");
    cJSON *test = cJSON_CreateObject();
    json_set_text(test, "name", name);
    json_set_number(test, "score", score);
    json_set_number(test, "max_score", most);
    json_set_text(test, "status", passed ? "passed" : "failed");
    json_set_text(test, "output", feedback);
    cJSON_AddItemToArray(tests, test);
    json_set_number(results, "score", json_number(results, "score", 0) + score);
}

static bool accept_submission(const check_order *order, const submission *found, failure *error) {
    const lab *named = found->who.lab;
    *error = found->problem;
    bool good = found->is_valid &&
                (order->lab == NULL || order->lab == named ||
                 REFUSE(error, "this is the lab %s, not %s", named->name, order->lab->name));
    if (!good) {
        failure_add_context(error, "lab.json");
    }
    return good;
}

static uint64_t seed_of(const check_order *order, const submission *found) {
    bool own_variant = found->variant >= 0 && order->secret == NULL && !order->for_marks;
    return own_variant ? (uint64_t)found->variant : lab_seed(&found->who, order->secret);
}

bool workspace_open(workspace *place, const file_set *files, failure *error) {
    place->folder = make_temporary_folder(error);
    if (place->folder == NULL || !write_files(files, place->folder, error)) {
        return false;
    }
    hand_over_folder(place->folder);
    return strcmp(place->language, "python") != 0 || find_python(place, error);
}

void workspace_close(workspace *place) {
    if (place->folder != NULL) {
        remove_tree(place->folder);
    }
    free(place->folder);
}

// A link could lead a privileged grader to write anywhere.
static void write_traces(cJSON *const traces[2], const check_order *order, const char *stage_name,
                         phrase *feedback) {
    phrase inner = phrase_of("%s/feedback", order->folder);
    phrase paths[] = {phrase_of("%s/%s.json", inner.text, stage_name),
                      phrase_of("%s/%s_reference.json", inner.text, stage_name)};
    failure ignored;
    bool good = kind_of_entry(inner.text, NULL) != ENTRY_OTHER && make_folder(inner.text, &ignored);
    for (int i = 0; i < 2; i++) {
        good = good && kind_of_entry(paths[i].text, NULL) != ENTRY_OTHER &&
               json_write_file(traces[i], paths[i].text, &ignored);
    }
    if (good) {
        char *words[] = {shell_word(order->program), shell_word(paths[0].text),
                         shell_word(paths[1].text)};
        append(feedback, "See it: %s view result=%s compare=%s\n", words[0], words[1], words[2]);
        for (int i = 0; i < 3; i++) {
            free(words[i]);
        }
    }
}

static void add_leaderboard(cJSON *results, const check_order *order, const exam *paper,
                            const mark *given) {
    value answer = given->answers[0];
    const double figures[] = {round(10 * answer.numbers[answer.count - 1] /
                                    (double)paper->questions[0].arguments[1].count) /
                                  10,
                              round(given->milliseconds)};
    const char *const names[] = {"Distances per query", "Milliseconds"};
    cJSON *board = cJSON_AddArrayToObject(results, "leaderboard");
    for (int i = order->timing; i >= 0; i--) {
        cJSON *entry = cJSON_CreateObject();
        json_set_text(entry, "name", names[i]);
        json_set_number(entry, "value", figures[i]);
        json_set_text(entry, "order", "asc");
        cJSON_AddItemToArray(board, entry);
    }
}

// What the stages of one submission share.
typedef struct {
    const check_order *order;
    const file_set *handed_in;
    workspace place;
    uint64_t seed;
} sitting;

typedef struct {
    mark given;
    cJSON *traces[2]; // or NULL
    bool hopeless;
} attempt;

static attempt make_attempt(const sitting *student, exam *paper, earlier_stages earlier) {
    conversation talk;
    conversation_open(&talk, &student->place, paper->stage, earlier);
    attempt made = {.given = exam_mark(paper, &talk)};
    made.hopeless = talk.hopeless;
    if (!student->order->for_marks) {
        make_traces(paper, &made.given, &talk, student->seed, made.traces);
    }
    conversation_close(&talk);
    return made;
}

static void attempt_free(attempt *made) {
    cJSON_Delete(made->traces[0]);
    cJSON_Delete(made->traces[1]);
}

// A stand-in knows only a stage's contract. The student's own stage may do more, such as change a
// list in place or take many points at once, and code that relies on that is right too.
static attempt best_attempt(const sitting *student, exam *paper) {
    attempt first = make_attempt(student, paper, STAND_INS);
    if (first.given.passed || first.hopeless || paper->stage == paper->lab->stages) {
        return first;
    }
    attempt second = make_attempt(student, paper, OWN_STAGES);
    bool better =
        second.given.passed || second.given.score > first.given.score ||
        (second.given.score == first.given.score && second.given.answered > first.given.answered);
    attempt_free(better ? &first : &second);
    return better ? second : first;
}

static phrase feedback_on(const sitting *student, const exam *paper, const attempt *made) {
    const check_order *order = student->order;
    const mark *given = &made->given;
    const char *language = student->place.language;
    phrase file = phrase_of("%s.%s", paper->stage->name, strcmp(language, "c") == 0 ? "c" : "py");
    if (!given->passed && strcmp(language, "other") != 0 &&
        !find_file(student->handed_in, file.text)) {
        return phrase_of("%s was not handed in. The file must have exactly this name.\n",
                         file.text);
    }
    phrase feedback = given->feedback;
    append(&feedback, "%s",
           feedback.text[0] && feedback.text[strlen(feedback.text) - 1] != '\n' ? "\n" : "");
    if (!order->for_marks) {
        append(&feedback, "%s", given_beside_expected(paper, given).text);
    }
    if (made->traces[0] != NULL) {
        write_traces(made->traces, order, paper->stage->name, &feedback);
    } else if (order->for_marks && paper->stage->shown_by != NULL && given->failed_question >= 0) {
        append(&feedback,
               "Run `lab check` on your folder for a command that shows this in the viewer.\n");
    }
    append(&feedback, given->printed.text[0] ? "It printed:\n%s" : "%s", given->printed.text);
    return feedback;
}

static bool check_stage(const sitting *student, const stage *asked, cJSON *results,
                        failure *error) {
    exam paper;
    bool good = exam_make(&paper, student->place.lab, asked, student->seed) ||
                FAIL(error, "found no fair questions for %s", asked->name);
    if (good) {
        attempt best = best_attempt(student, &paper);
        add_test(results, asked->name, best.given.score, asked->points, best.given.passed,
                 feedback_on(student, &paper, &best).text);
        if (asked->is_leaderboard && best.given.passed) {
            add_leaderboard(results, student->order, &paper, &best.given);
        }
        attempt_free(&best);
    }
    exam_free(&paper);
    return good;
}

// The student's files are laid over the starter, so a file that was not handed in costs its stage.
static bool check_code(const check_order *order, const identity *who, const file_set *handed_in,
                       uint64_t seed, cJSON *results, failure *error) {
    file_set files = {0};
    sitting student = {
        order, handed_in, {who->lab, who->language.text, .seconds = order->seconds}, seed};
    phrase names = {""};
    for (const stage *asked = who->lab->stages; asked->name != NULL; asked++) {
        append(&names, " %s", asked->name);
    }
    bool good = (!order->for_marks || check_fit_for_marks(error)) &&
                (order->only == NULL || find_stage(who->lab, order->only) ||
                 refuse_unknown("check", order->only, names.text, error)) &&
                add_lab_code(&files, order->home, who, false, error);
    for (size_t i = 0; i < handed_in->count; i++) {
        add_file(&files, handed_in->entries[i].name, handed_in->entries[i].bytes,
                 handed_in->entries[i].size);
    }
    good = good && workspace_open(&student.place, &files, error);
    for (const stage *asked = who->lab->stages; good && asked->name != NULL; asked++) {
        good = (order->only != NULL && strcmp(order->only, asked->name) != 0) ||
               check_stage(&student, asked, results, error);
    }
    workspace_close(&student.place);
    file_set_free(&files);
    return good;
}

bool check_submission(const check_order *order, cJSON **results, failure *error) {
    submission found = find_submission(order->folder, order->lab);
    phrase folder = found.folder;
    check_order located = *order;
    located.folder = folder.text;
    *results = cJSON_CreateObject();
    json_set_number(*results, "score", 0);
    cJSON_AddArrayToObject(*results, "tests");
    file_set files = {0};
    bool good = (kind_of_entry(phrase_of("%s/.", folder.text).text, NULL) == ENTRY_FOLDER ||
                 REFUSE(error, "there is no such folder")) &&
                add_from_disk(&files, phrase_of("%s/.", folder.text).text, "", error) &&
                accept_submission(order, &found, error);
    if (good) {
        identity who = found.who;
        uint64_t seed = seed_of(order, &found);
        cJSON *extra = cJSON_AddObjectToObject(*results, "extra_data");
        json_set_text(extra, "lab", who.lab->name);
        json_set_text(extra, "student", who.student.text);
        phrase shown = phrase_of("%s, for the student ", who.lab->title);
        append_plain(&shown, who.student.text);
        json_set_text(*results, "output", shown.text);
        good = who.lab->stages ? check_code(&located, &who, &files, seed, *results, error)
                               : check_worksheet(&files, seed, order->only, *results, error);
    } else if (order->lab != NULL && file_exists(order->folder)) {
        phrase problem = {""};
        append_plain(&problem, error->message);
        add_test(*results, "submission", 0, 100, false, problem.text);
        good = true;
    } else {
        failure_add_context(error, order->folder);
    }
    file_set_free(&files);
    return good;
}
