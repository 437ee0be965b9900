// Shows what a wrong stage does to ICP: the reference's loop is run with the student's stage in it.
#include "grade/exam.h"
#include "run/poses.h"

static cJSON *json_cloud(value points, int dimension) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < points.count; i++) {
        cJSON_AddItemToArray(list, json_vector(points.points[i], dimension));
    }
    return list;
}

// A single pose is shown as one step from the identity.
static cJSON *json_replay(const stage *shown, const question *posed, value poses,
                          const char *title) {
    enum { MOST_POSES = 200 };
    cJSON *result = cJSON_CreateObject();
    json_set_number(result, "schema", 1);
    json_set_text(cJSON_AddObjectToObject(result, "case"), "title", title);
    cJSON *trace = cJSON_AddObjectToObject(result, "trace");
    json_set(trace, "source", json_cloud(posed->arguments[0], posed->dimension));
    json_set(trace, "target", json_cloud(posed->arguments[1], posed->dimension));
    json_set(trace, "truth",
             json_pose(shown->judge == judge_fit ? posed->expected.poses[0] : posed->truth,
                       posed->dimension));
    cJSON *history = cJSON_AddArrayToObject(result, "history");
    size_t added = shown->result == 'T';
    for (size_t i = 0; i < smaller(poses.count + added, MOST_POSES); i++) {
        cJSON *entry = cJSON_CreateObject();
        json_set(
            entry, "T_target_source",
            json_pose(i < added ? icp_pose_identity() : poses.poses[i - added], posed->dimension));
        if (shown->threshold_argument > 0) {
            value thresholds = posed->arguments[shown->threshold_argument];
            json_set_number(entry, "threshold",
                            thresholds.numbers[smaller(i > 0 ? i - 1 : 0, thresholds.count - 1)]);
        }
        cJSON_AddItemToArray(history, entry);
    }
    return result;
}

// Of a chain of registrations, the first that is wrong, or else the last. It is shown as a single
// pose.
static void replay_link(const question *posed, value trajectory, const char *stage_name,
                        cJSON *traces[2]) {
    size_t place = smaller(first_wrong_motion(posed->expected, trajectory), trajectory.count - 1);
    const value *scans = posed->arguments[0].clouds;
    icp_pose motions[] = {motion_to(trajectory, place), motion_to(posed->expected, place)};
    question link = {{scans[place], scans[place - 1], posed->arguments[1]},
                     posed->dimension,
                     .truth = motions[1]};
    phrase title = phrase_of("Scan %zu onto scan %zu: your %s (A) beside the reference (B)", place,
                             place - 1, stage_name);
    for (int i = 0; i < 2; i++) {
        traces[i] = json_replay(&(stage){.result = 'T', .threshold_argument = 2}, &link,
                                (value){1, .poses = &motions[i]}, title.text);
    }
}

// Of the questions of the stage that shows it, the first on which the student's stage does harm.
static const question *run_with_borrowed(exam *shown, const stage *borrowed, conversation *talk,
                                         value *poses) {
    const question *chosen = NULL;
    phrase why;
    conversation_renew(talk);
    for (int i = 0; i < shown->stage->questions; i++) {
        const question *posed = &shown->questions[i];
        value found = shown->stage->solve(
            &(solver){shown->lab, &shown->memory, posed->dimension, borrowed, talk},
            posed->arguments, NO_MISTAKE);
        bool harmed = !ends_right(shown->stage, posed, found, &why);
        if (talk->problem.text[0] == '\0' && (harmed || chosen == NULL)) {
            chosen = posed;
            *poses = found;
        }
        if (harmed) {
            break;
        }
    }
    return chosen;
}

bool make_traces(exam *paper, const mark *given, conversation *talk, uint64_t seed,
                 cJSON *traces[2]) {
    const stage *shown =
        paper->stage->shown_by ? find_stage(paper->lab, paper->stage->shown_by) : NULL;
    if (shown == NULL || given->failed_question < 0) {
        return false;
    }
    exam other = {0};
    const question *posed = &paper->questions[given->failed_question];
    value poses = given->answers[given->failed_question];
    if (shown != paper->stage) {
        posed = exam_make(&other, paper->lab, shown, seed)
                    ? run_with_borrowed(&other, paper->stage, talk, &poses)
                    : NULL;
    }
    if (posed != NULL && shown->judge == judge_motions) {
        replay_link(posed, poses, paper->stage->name, traces);
    } else if (posed != NULL) {
        phrase title = phrase_of("Your %s (A) beside the reference (B)", paper->stage->name);
        traces[0] = json_replay(shown, posed, poses, title.text);
        traces[1] = json_replay(shown, posed, posed->expected, title.text);
    }
    exam_free(&other);
    return posed != NULL;
}
