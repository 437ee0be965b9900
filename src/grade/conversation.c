#include "grade/conversation.h"

#include "io/io.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PRINTED = 4 << 20 };

void append_plain(phrase *to, const char *text) {
    enum { ROOM = sizeof to->text - 300, LONGEST_WORD = 60 }; // the rest is for the grader's words
    static const char cut[] = " ...\n";
    size_t size = strlen(to->text);
    if (size + LONGEST_WORD >= ROOM && strcmp(to->text + size - strlen(cut), cut) == 0) {
        return;
    }
    for (; *text != '\0' && size < ROOM; text++) {
        to->text[size++] = (char)((*text >= ' ' && *text <= '~') || *text == '\n' ? *text : '?');
    }
    for (bool in_word = *text != '\0'; in_word && size + LONGEST_WORD > ROOM;) {
        in_word = strchr(" \n", to->text[--size]) == NULL;
    }
    to->text[size] = '\0';
    append(to, "%s", *text != '\0' ? cut : "");
    size = strlen(to->text);
    append(to, "%s", size > 0 && to->text[size - 1] != '\n' ? "\n" : "");
}

void conversation_open(conversation *talk, const workspace *place, const stage *asked,
                       earlier_stages earlier) {
    *talk = (conversation){.place = place, .stage = asked, .earlier = earlier};
    talk->running = start_stage(talk);
    talk->hopeless = !talk->running;
}

void conversation_renew(conversation *talk) {
    if (talk->running) {
        confined_allow(&talk->child, talk->place->seconds);
    }
    talk->printed = (phrase){""};
    talk->printed_size = 0;
}

void conversation_close(conversation *talk) {
    if (talk->running) {
        confined_stop(&talk->child);
    }
    talk->running = false;
}

static phrase describe_end(conversation *talk) {
    confined was = talk->child;
    int status = confined_stop(&talk->child);
    talk->running = false;
    bool flooded = was.overflowed || talk->printed_size > MOST_PRINTED;
    talk->hopeless = flooded || was.timed_out;
    if (flooded) {
        return phrase_of("It printed more than %d MB. Is there a print inside an endless loop?",
                         MOST_PRINTED >> 20);
    }
    if (was.timed_out) {
        return phrase_of("It did not finish within %g s. Is there an endless loop?",
                         talk->place->seconds);
    }
    if (crash_is_about_memory(status)) {
        return phrase_of("It crashed (%s). Look for an index outside its list, endless recursion, "
                         "or more than %d MB of memory.",
                         crash_name(status), MEMORY_LIMIT_MEGABYTES);
    }
    return status < 0 ? phrase_of("It crashed (%s).", crash_name(status))
                      : phrase_of("It exited with status %d before it had answered.", status);
}

// A line that is no message is a stray print. It is kept for the student, and costs nothing.
static cJSON *next_message(conversation *talk) {
    for (const char *line = NULL;
         talk->printed_size <= MOST_PRINTED && (line = confined_read_line(&talk->child)) != NULL;) {
        cJSON *message = line[0] == '{' ? cJSON_Parse(line) : NULL;
        if (cJSON_HasObjectItem(message, "answer") || json_text(message, "call") ||
            json_text(message, "error")) {
            return message;
        }
        cJSON_Delete(message);
        append_plain(&talk->printed, line);
        talk->printed_size += strlen(line) + 1;
    }
    talk->problem = describe_end(talk);
    return NULL;
}

static bool is_provided(const conversation *talk, const stage *other) {
    return other != NULL && other < talk->stage && talk->earlier == STAND_INS &&
           !talk->stage->is_leaderboard;
}

static void send_line(conversation *talk, const char *opening, const value *values,
                      const char *kinds, int dimension, const char *closing) {
    growing_text line = {0};
    add_text(&line, opening);
    for (size_t i = 0; kinds[i] != '\0'; i++) {
        add_text(&line, i ? "," : "");
        write_value(&line, values[i], kinds[i], dimension);
    }
    add_text(&line, closing);
    add_text(&line, "\n");
    // If this fails, reading the answer finds out why.
    confined_send(&talk->child, line.text, line.size);
    free(line.text);
}

static bool answer_call(conversation *talk, const cJSON *call, int dimension) {
    const stage *called = find_stage(talk->place->lab, json_text(call, "call"));
    const cJSON *list = json_get(call, "arguments");
    if (!is_provided(talk, called) || !cJSON_IsArray(list) ||
        (size_t)cJSON_GetArraySize(list) != strlen(called->arguments)) {
        talk->problem =
            called ? phrase_of("It calls %s, which must be an earlier stage and get %zu arguments.",
                               called->name, strlen(called->arguments))
                   : phrase_of("It calls something that is no stage of this lab.");
        return false;
    }
    pool memory = {0};
    value arguments[MAX_ARGUMENTS];
    phrase why;
    size_t place = 0;
    const cJSON *item = list->child;
    for (; item != NULL && read_value(item, called->arguments[place], dimension, arguments, &memory,
                                      &arguments[place], &why);
         item = item->next) {
        place++;
    }
    if (item == NULL) {
        value result = called->solve(&(solver){talk->place->lab, &memory, dimension, NULL, NULL},
                                     arguments, NO_MISTAKE);
        send_line(talk, "{\"answer\":", &result, (char[]){called->result, '\0'}, dimension, "}");
    } else {
        talk->problem =
            phrase_of("It calls %s, and argument %zu %s", called->name, place + 1, why.text);
    }
    pool_release(&memory, 0);
    return item == NULL;
}

static phrase opening_of(const conversation *talk, int dimension) {
    phrase opening = phrase_of("{\"function\":\"%s\",\"dimension\":%d,\"provided\":[",
                               talk->stage->name, dimension);
    for (const stage *other = talk->place->lab->stages; is_provided(talk, other); other++) {
        append(&opening, "%s\"%s\"", other == talk->place->lab->stages ? "" : ",", other->name);
    }
    append(&opening, "],\"arguments\":[");
    return opening;
}

bool ask_student(conversation *talk, const value *arguments, int dimension, pool *memory,
                 value *given) {
    if (talk->problem.text[0] != '\0') {
        return false;
    }
    send_line(talk, opening_of(talk, dimension).text, arguments, talk->stage->arguments, dimension,
              "]}");
    cJSON *message = next_message(talk);
    while (json_text(message, "call") && answer_call(talk, message, dimension)) {
        cJSON_Delete(message);
        message = next_message(talk);
    }
    phrase why;
    if (json_is_word(message, "error", "not written yet")) {
        talk->problem = phrase_of("Not written yet.");
        talk->hopeless = true;
    } else if (json_text(message, "error")) {
        talk->problem = phrase_of("It stopped with an error:\n");
        append_plain(&talk->problem, json_text(message, "error"));
    } else if (talk->problem.text[0] == '\0' &&
               !read_value(cJSON_GetObjectItem(message, "answer"), talk->stage->result, dimension,
                           arguments, memory, given, &why)) {
        talk->problem = phrase_of("Its answer %s", why.text);
    }
    cJSON_Delete(message);
    return talk->problem.text[0] == '\0';
}
