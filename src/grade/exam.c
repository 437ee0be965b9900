#include "grade/exam.h"

#include "io/io.h"

#include <sodium.h>
#include <string.h>

enum { MOST_DRAWS = 300, MOST_FAIR_POSES = 50 };

uint64_t seed_for(const char *student, const char *secret, const char *purpose) {
    const char *parts[] = {secret ? secret : "", student, purpose};
    crypto_hash_sha256_state state;
    unsigned char digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_init(&state);
    for (int i = 0; i < 3; i++) {
        crypto_hash_sha256_update(&state, (const unsigned char *)parts[i], strlen(parts[i]) + 1);
    }
    crypto_hash_sha256_final(&state, digest);
    uint64_t seed = 0;
    for (int i = 0; i < 6; i++) { // few enough bits for a JSON number
        seed = seed << 8 | digest[i];
    }
    return seed;
}

bool ends_right(const stage *asked, const question *posed, value given, phrase *why) {
    *why = (phrase){""};
    if (asked->judge != NULL) {
        return asked->judge(posed, given, why);
    }
    bool right = same_values(posed->expected, given, asked->result);
    *why = phrase_of("%s", right ? "" : "Its answer differs from the right one.");
    return right;
}

bool is_right(const stage *asked, const question *posed, value given, phrase *why) {
    return ends_right(asked, posed, given, why) &&
           (!asked->is_loop || judge_first_step(posed, given, why));
}

static value solution(exam *paper, const question *posed, mistake slip) {
    return paper->stage->solve(&(solver){paper->lab, &paper->memory, posed->dimension, NULL, NULL},
                               posed->arguments, slip);
}

static bool is_fair(solver *with, const stage *asked, const question *posed) {
    phrase why;
    return is_right(asked, posed, posed->expected, &why) &&
           (asked->result != 'H' ||
            (posed->expected.count <= MOST_FAIR_POSES && is_fair_to_loops(with, asked, posed)));
}

static bool draw_question(exam *paper, random_stream *random, int number) {
    const stage *asked = paper->stage;
    question *posed = &paper->questions[number];
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        size_t kept = paper->memory.count;
        *posed = (question){.dimension = asked->dimension, .truth = icp_pose_identity()};
        solver with = {paper->lab, &paper->memory, asked->dimension, NULL, NULL};
        if (asked->make(&with, random, number, posed)) {
            posed->expected = solution(paper, posed, NO_MISTAKE);
            if (is_fair(&with, asked, posed)) {
                return true;
            }
        }
        pool_release(&paper->memory, kept);
    }
    return false;
}

// Where a mistake can spoil the last pose, it must: then the student sees why it matters.
static bool catches(exam *paper, mistake slip) {
    phrase why;
    for (int i = 0; i < paper->stage->questions; i++) {
        const question *posed = &paper->questions[i];
        value mistaken = solution(paper, posed, slip);
        if (!(spares_last_pose(slip) ? is_right : ends_right)(paper->stage, posed, mistaken,
                                                              &why)) {
            return true;
        }
    }
    return false;
}

bool exam_make(exam *paper, const lab *course, const stage *asked, uint64_t seed) {
    *paper = (exam){course, asked, .memory = {0}};
    random_stream random = {
        seed_for(phrase_of("%llu", (unsigned long long)seed).text, NULL, asked->name)};
    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        pool_release(&paper->memory, 0);
        bool good = true;
        for (int i = 0; i < asked->questions; i++) {
            if (!draw_question(paper, &random, i)) {
                return false;
            }
        }
        for (int i = 0; good && i < MAX_MISTAKES && asked->mistakes[i] != NO_MISTAKE; i++) {
            good = catches(paper, asked->mistakes[i]);
        }
        if (good) {
            return true;
        }
    }
    return false;
}

void exam_free(exam *paper) {
    pool_release(&paper->memory, 0);
}

// A history may or may not begin with its start.
static value without_start(value history, icp_pose start) {
    bool begins = history.count > 1 &&
                  same_values((value){1, .poses = &start}, (value){1, .poses = history.poses}, 'T');
    return (value){history.count - begins, .poses = history.poses + begins};
}

// A wrong loop or chain soon becomes chaotic, so only its first wrong steps are compared.
static bool looks_like(exam *paper, const question *posed, value given, mistake slip) {
    const stage *asked = paper->stage;
    value mistaken = solution(paper, posed, slip == STOPS_EARLY ? NO_MISTAKE : slip);
    if (asked->judge == judge_motions) {
        given.count = mistaken.count =
            smaller(first_wrong_motion(posed->expected, given) + 3, given.count);
    }
    if (asked->result != 'H') {
        question as_if = *posed;
        phrase why;
        as_if.expected = mistaken;
        given.count -= asked->result == 'S'; // programs count their work differently
        mistaken.count -= asked->result == 'S';
        return same_values(mistaken, given, asked->result) ||
               (asked->resembles != NULL && asked->resembles(posed, given, slip)) ||
               ((asked->judge == judge_either_sign || asked->judge == judge_motions) &&
                is_right(asked, &as_if, given, &why));
    }
    given = without_start(without_start(given, posed->arguments[2].poses[0]), icp_pose_identity());
    mistaken = without_start(mistaken, mistaken.poses[0]);
    given.count = mistaken.count =
        smaller(smaller(given.count, mistaken.count), slip == STOPS_EARLY ? SIZE_MAX : 2);
    return same_values(mistaken, given, 'H');
}

// A mistake must explain every wrong answer. Where a loop happens to end well, it may have gone any
// way.
static mistake name_mistake(exam *paper, const mark *given) {
    for (int i = 0; i < MAX_MISTAKES && paper->stage->mistakes[i] != NO_MISTAKE; i++) {
        bool explains = true;
        for (int number = 0; explains && number < given->answered; number++) {
            const question *posed = &paper->questions[number];
            phrase why;
            explains = is_right(paper->stage, posed, given->answers[number], &why) ||
                       looks_like(paper, posed, given->answers[number], paper->stage->mistakes[i]);
        }
        if (explains) {
            return paper->stage->mistakes[i];
        }
    }
    return NO_MISTAKE;
}

// A stage that is right only in part earns at most half of its points.
mark exam_mark(exam *paper, conversation *talk) {
    const stage *asked = paper->stage;
    mark given = {.failed_question = -1};
    int right = 0;
    conversation_renew(talk);
    double started = clock_milliseconds();
    for (const question *posed = paper->questions;
         given.answered < asked->questions &&
         ask_student(talk, posed->arguments, posed->dimension, &paper->memory,
                     &given.answers[given.answered]);
         posed++) {
        given.milliseconds = clock_milliseconds() - started;
        phrase why;
        if (is_right(asked, posed, given.answers[given.answered++], &why)) {
            right++;
        } else if (given.failed_question < 0) {
            given.failed_question = given.answered - 1;
            given.feedback =
                phrase_of("Question %d of %d: %s\n", given.answered, asked->questions, why.text);
        }
    }
    given.named = given.failed_question < 0 ? NO_MISTAKE : name_mistake(paper, &given);
    if (given.named != NO_MISTAKE) {
        given.feedback = phrase_of("Mistake: %s\n", mistake_texts[given.named]);
    }
    if (given.answered > 0 && given.answered < asked->questions) {
        append(&given.feedback, "Question %d of %d: ", given.answered + 1, asked->questions);
    }
    append(&given.feedback, "%s", talk->problem.text);
    given.printed = talk->printed;
    given.passed = right == asked->questions;
    given.score =
        given.passed ? asked->points : floor(asked->points * right / asked->questions) / 2;
    return given;
}

static phrase side_by_side(phrase opening, value answer, value expected, char kind, int dimension) {
    return phrase_of("%s it gave %s\n%*s %s\n", opening.text,
                     brief_text(answer, kind, dimension).text,
                     (int)(strlen(opening.text) + strlen(" it gave")), "and should give",
                     brief_text(expected, kind, dimension).text);
}

// A search's count of distances, a tree's order and a chain's poses may rightly differ from the
// reference's.
phrase given_beside_expected(const exam *paper, const mark *given) {
    char kind = paper->stage->result;
    if (given->failed_question < 0 || kind == 'H' || kind == 'o' ||
        paper->stage->judge == judge_motions) {
        return (phrase){""};
    }
    const question *posed = &paper->questions[given->failed_question];
    value answer = given->answers[given->failed_question];
    phrase opening = phrase_of("In question %d", given->failed_question + 1);
    if (doubles_in(answer, kind) <= MOST_NUMBERS_SHOWN) {
        return side_by_side(opening, answer, posed->expected, kind, posed->dimension);
    }
    for (size_t i = 0; kind == 'h' && i < answer.count; i++) {
        value expected = {1, .poses = posed->expected.poses + i};
        value found = {1, .poses = answer.poses + i};
        if (!same_values(expected, found, 'T')) {
            return side_by_side(phrase_of("%s, at index %zu,", opening.text, i), found, expected,
                                'T', posed->dimension);
        }
    }
    for (size_t i = 0; i + (kind == 'S') < answer.count; i++) {
        value expected = {1, .numbers = posed->expected.numbers + i};
        if (!same_values(expected, (value){1, .numbers = answer.numbers + i}, 'n')) {
            return phrase_of("%s it gave %.6g at index %zu, and should give %.6g.\n", opening.text,
                             answer.numbers[i], i, expected.numbers[0]);
        }
    }
    return (phrase){""};
}
