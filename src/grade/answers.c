// Reads lab 1's answers as people type them, and marks them.
#include "grade/worksheet.h"
#include "io/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// The last line that fills in the key, with = or : after it and in any letter case.
static phrase answer_to(const char *text, const char *key) {
    phrase found = {""};
    for (const char *line = text; *line != '\0';
         line += strcspn(line, "\r\n"), line += strspn(line, "\r\n")) {
        const char *rest = line + strspn(line, " \t\"\xEF\xBB\xBF");
        if (starts_with((span){rest, rest + strcspn(rest, "\r\n")}, key) &&
            strchr(" \t\"=:", rest[strlen(key)]) != NULL) {
            rest += strlen(key) + strspn(rest + strlen(key), " \t=:\"'(~");
            size_t size = strcspn(rest, "#\r\n");
            found = size > 0 ? phrase_of("%.*s", (int)smaller(size, 80), rest) : found;
        }
    }
    return found;
}

static bool is_close(double given, double expected) {
    return fabs(given - expected) <= 0.01 * fabs(expected);
}

static const char *name_wrong_number(const worksheet *sheet, size_t item, double given) {
    source_of_answer run = worksheet_items[item].source;
    const char *measure = worksheet_items[item].measure;
    if (run == EDGE) {
        return given < sheet->edge ? "ICP still recovers from that angle."
                                   : "ICP fails from a smaller angle already.";
    }
    if (is_close(given, expected_number(sheet, item) * DEGREE)) {
        return "Mistake: radians for degrees.";
    }
    if (is_close(given, 100 * expected_number(sheet, item))) {
        return "Mistake: a hundred times too large. Give a share and not per cent, and metres and "
               "not centimetres.";
    }
    if (is_close(given,
                 json_number(json_get(sheet->results[run], "history")->child, measure, NAN))) {
        return "Mistake: the value at the start. The first entry of the history is before any "
               "iteration.";
    }
    return run != RING_RUN && is_close(given, worksheet_outcome(sheet, run ^ 1U, measure))
               ? "Mistake: the other run's value. Check the parameter that you set."
               : "That is not what this run gives.";
}

typedef struct {
    double number;     // in metres, degrees or as a share
    double last_place; // what a 1 in its last digit is worth
} typed_number;

static bool begins_with_word(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) == 0 && !isalpha((unsigned char)text[strlen(word)]);
}

static double factor_of_unit(const char *text) {
    text += strspn(text, " \t");
    if (text[0] == '%' || begins_with_word(text, "cm")) {
        return 0.01;
    }
    return begins_with_word(text, "mm") ? 0.001 : 1;
}

// The first number, whatever words or signs stand around it. It may have a decimal comma, and a
// unit directly after it.
static bool read_typed_number(phrase given, typed_number *typed) {
    static const char digits[] = "0123456789";
    char *start = given.text + strcspn(given.text, digits);
    char *point = start + strspn(start, digits);
    if (start > given.text && start[-1] == '.' &&
        (start - 1 == given.text || !isalpha((unsigned char)start[-2]))) {
        point = --start;
    } else if (point[0] == ',' && isdigit((unsigned char)point[1])) {
        point[0] = '.';
    }
    start -= start > given.text && start[-1] == '-';
    char *end = NULL;
    double number = strtod(start, &end);
    size_t decimals = point[0] == '.' ? strspn(point + 1, digits) : 0;
    const char *exponent = point + (point[0] == '.') + decimals;
    double power = exponent < end ? strtod(exponent + 1, NULL) : 0;
    double factor = factor_of_unit(end);
    *typed = (typed_number){factor * number, factor * pow(10, power - (double)decimals)};
    return end != start && isfinite(number);
}

// Returns NULL for a right answer.
static const char *judge_answer(const worksheet *sheet, size_t item, phrase given) {
    if (given.text[0] == '\0') {
        return "Not answered yet.";
    }
    if (worksheet_items[item].source == CHOICE) {
        size_t letter = (size_t)(tolower((unsigned char)given.text[0]) - 'a');
        if (letter >= OPTIONS || isalpha((unsigned char)given.text[1])) {
            return "Answer with one letter: a, b or c.";
        }
        return letter == sheet->right_option[item] ? NULL : "No. Look again at what you measured.";
    }
    typed_number typed;
    if (!read_typed_number(given, &typed)) {
        return "That is no number.";
    }
    double expected = expected_number(sheet, item);
    if (worksheet_items[item].source == EDGE ? fabs(typed.number - expected) <= 1
                                             : is_close(typed.number, expected)) {
        return NULL;
    }
    return worksheet_items[item].source != EDGE &&
                   fabs(typed.number - expected) <= typed.last_place / 2
               ? "Too few digits: give three or more, not counting the zeros in front."
               : name_wrong_number(sheet, item, typed.number);
}

static bool has_other_cases(const file_set *files, const worksheet *sheet) {
    bool other = false;
    for (int i = 0; i < CASES; i++) {
        const file_entry *file = find_file(files, case_names[i]);
        cJSON *found = file ? cJSON_Parse(file->bytes) : NULL;
        other |= file != NULL && !cJSON_Compare(found, sheet->cases[i], true);
        cJSON_Delete(found);
    }
    return other;
}

// Returns the first item of the next check.
static size_t mark_check(const worksheet *sheet, const char *answers, size_t first,
                         const char *remark, cJSON *results) {
    phrase feedback = {""};
    double score = 0;
    double most = 0;
    size_t item = first;
    for (; item < ITEMS && strcmp(worksheet_items[item].check, worksheet_items[first].check) == 0;
         item++) {
        const char *problem =
            judge_answer(sheet, item, answer_to(answers, worksheet_items[item].key));
        most += worksheet_items[item].points;
        score += problem ? 0 : worksheet_items[item].points;
        if (problem != NULL) {
            append(&feedback, "%s: %s\n", worksheet_items[item].key, problem);
        }
    }
    append(&feedback, "%s", score < most ? remark : "");
    if (results != NULL) {
        add_test(results, worksheet_items[first].check, score, most, score == most, feedback.text);
    }
    return item;
}

bool check_worksheet(const file_set *files, uint64_t seed, const char *only, cJSON *results,
                     failure *error) {
    worksheet sheet;
    const file_entry *answers = find_file(files, "answers.txt");
    bool good = draw_worksheet(&sheet, seed, error);
    const char *remark = good && has_other_cases(files, &sheet)
                             ? "The case files in this folder are not this student's: they were "
                               "edited, or made with another id or secret.\n"
                             : "";
    if (answers == NULL || strlen(answers->bytes) < answers->size) {
        remark = "answers.txt is missing, or is not plain text. Save it as UTF-8.\n";
    }
    phrase names = {""};
    for (size_t item = 0; good && item < ITEMS;) {
        bool wanted = only == NULL || strcmp(only, worksheet_items[item].check) == 0;
        append(&names, " %s", worksheet_items[item].check);
        item = mark_check(&sheet, answers ? answers->bytes : "", item, remark,
                          wanted ? results : NULL);
    }
    worksheet_free(&sheet);
    return good && (only == NULL || word_index(names.text, only) >= 0 ||
                    refuse_unknown("check", only, names.text, error));
}
