// One stage's questions for one student, and the marking of the answers.
#ifndef GRADE_EXAM_H
#define GRADE_EXAM_H

#include "grade/conversation.h"

typedef struct {
    const lab *lab;
    const stage *stage;
    pool memory;
    question questions[MAX_QUESTIONS];
} exam;

// The same for the same three, and of no help in finding the secret or another purpose's seed.
// Without a secret it is the practice seed.
uint64_t seed_for(const char *student, const char *secret, const char *purpose);

// Draws until the reference passes every question, and each known mistake fails at least one.
// Returns false if that takes too many draws, as it may after a change to a lab.
bool exam_make(exam *paper, const lab *course, const stage *asked, uint64_t seed);
void exam_free(exam *paper);
bool is_right(const stage *asked, const question *posed, value given, phrase *why);

// The same, but a loop may get there any way.
bool ends_right(const stage *asked, const question *posed, value given, phrase *why);

typedef struct {
    double score;
    bool passed;
    mistake named;
    phrase feedback, printed;
    int failed_question; // the first, or -1
    value answers[MAX_QUESTIONS];
    int answered;
    double milliseconds;
} mark;

mark exam_mark(exam *paper, conversation *talk);

// A line on the first wrong answer, or nothing. It gives the answer away, so it is for practice
// only.
phrase given_beside_expected(const exam *paper, const mark *given);

// traces.c: the student's iterations and the reference's, as results that the viewer replays.
// Returns false where no pose depends on the stage, or its code gives no answers.
bool make_traces(exam *paper, const mark *given, conversation *talk, uint64_t seed,
                 cJSON *traces[2]);

#endif
