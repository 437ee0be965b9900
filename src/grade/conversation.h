// The protocol between the grader and a student's program. labs/protocol.md describes it.
#ifndef GRADE_CONVERSATION_H
#define GRADE_CONVERSATION_H

#include "grade/lab.h"
#include "io/confined.h"

// Where and how a submission's stages are run.
typedef struct {
    const lab *lab;
    const char *language;
    char *folder; // a copy of the submission
    double seconds;
    phrase python;
} workspace;

// Who answers a stage's calls to earlier stages: the grader, or the student's own code.
typedef enum { STAND_INS, OWN_STAGES } earlier_stages;

struct conversation {
    const workspace *place;
    const stage *stage;
    earlier_stages earlier;
    confined child;
    bool running;
    bool hopeless;  // it does not build, is not written, or never ends
    phrase problem; // once this is set, nothing more is asked
    phrase printed; // the beginning of what was no message
    size_t printed_size;
};

// Builds the stage, and starts its program. If that fails, `problem` says why.
void conversation_open(conversation *talk, const workspace *place, const stage *asked,
                       earlier_stages earlier);
void conversation_close(conversation *talk);

// Gives the program its whole time limit again, and forgets what it has printed.
void conversation_renew(conversation *talk);

bool ask_student(conversation *talk, const value *arguments, int dimension, pool *memory,
                 value *given);

// workspace.c: builds the stage and starts it, or sets `problem`.
bool start_stage(conversation *talk);
bool find_python(workspace *place, failure *error);

// Adds a line of somebody else's output as plain text, as long as there is room. What
// does not fit is cut off between two words.
void append_plain(phrase *to, const char *text);

#endif
