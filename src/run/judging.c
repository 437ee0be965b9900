// Most runs of a sweep end at one of a few poses, but for their last bits. The judge is shown a
// pose without those bits, so such runs get exactly the same diagnosis, and it is worked out once.
#include "core/algebra.h"
#include "run/registration.h"

#include <string.h>

enum { KEPT_BITS = 32, REMEMBERED_DIAGNOSES = 64 };

// All that a diagnosis depends on, beside the clouds. Doubles leave no padding to compare.
typedef struct {
    icp_pose pose;
    double threshold, accepted, rivals;
} question;

struct remembered_diagnosis {
    question asked;
    icp_diagnosis diagnosis;
};

static icp_vector round_vector(icp_vector exact, double size) {
    int exponent = 0;
    frexp(size, &exponent);
    double step = ldexp(1, exponent - KEPT_BITS);
    icp_vector steps = {round(exact.x / step), round(exact.y / step), round(exact.z / step)};
    return add(times(step, steps), (icp_vector){0, 0, 0}); // -0 becomes 0
}

// The pose is rounded about the source's centre, since a far origin would magnify the change.
icp_state state_to_judge(const registration *job) {
    icp_state state = *final_state(job);
    icp_extent source = job->pair.clouds[SOURCE].extent;
    icp_matrix turn = state.pose.rotation;
    icp_vector shift = subtract(transform(state.pose, source.centre), source.centre);
    turn = (icp_matrix){round_vector(turn.x, 1), round_vector(turn.y, 1), round_vector(turn.z, 1)};
    state.pose = icp_pose_about(source.centre, icp_rotation_repair(turn),
                                round_vector(shift, source.radius));
    return state;
}

static question question_of(const registration *job) {
    icp_state state = state_to_judge(job);
    return (question){state.pose, state.threshold, (double)state.accepted,
                      json_flag(job->parameters, "rivals")};
}

bool recall_diagnosis(registration *job) {
    const prepared_pair *pair = &job->pair;
    question asked = question_of(job);
    for (size_t i = 0; i < pair->diagnosis_count && i < REMEMBERED_DIAGNOSES; i++) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the same bits will do
        if (memcmp(&pair->diagnoses[i].asked, &asked, sizeof asked) == 0) {
            job->diagnosis = pair->diagnoses[i].diagnosis;
            return true;
        }
    }
    return false;
}

void remember_diagnosis(registration *job) {
    prepared_pair *pair = &job->pair;
    if (pair->diagnoses == NULL) {
        pair->diagnoses = allocate(REMEMBERED_DIAGNOSES, sizeof *pair->diagnoses);
    }
    pair->diagnoses[pair->diagnosis_count++ % REMEMBERED_DIAGNOSES] =
        (remembered_diagnosis){question_of(job), job->diagnosis};
}
