#include "submissions.h"

#include <string.h>

phrase new_solution(const char *lab_name, const char *language) {
    static int count;
    phrase folder = phrase_of("folder_%d", ++count);
    document_of(phrase_of("lab new lab=%s language=%s folder=%s student=s%d solution=true",
                          lab_name, language, folder.text, count)
                    .text);
    return folder;
}

static bool is_in_comment(const char *text, const char *at) {
    while (at > text && at[-1] != '\n') {
        at--;
    }
    return strncmp(at, "//", 2) == 0;
}

void edit_file(const char *folder, const char *file, const char *from, const char *to) {
    test_path path = scratch_path(phrase_of("%s/%s", folder, file).text);
    const char *text = contents(path.text);
    const char *at = strstr(text, from);
    while (at != NULL && is_in_comment(text, at)) {
        at = strstr(at + 1, from);
    }
    assert_non_null(at);
    FILE *stream = fopen(path.text, "wb");
    assert_non_null(stream);
    fprintf(stream, "%.*s%s%s", (int)(at - text), text, to, at + strlen(from));
    assert_int_equal(fclose(stream), 0);
}

const cJSON *test_named(const cJSON *results, const char *name) {
    const cJSON *test = item_at(results, "tests")->child;
    while (test != NULL && !json_is_word(test, "name", name)) {
        test = test->next;
    }
    assert_non_null(test);
    return test;
}

void assert_only_loss(const cJSON *results, const char *name) {
    const cJSON *lost = test_named(results, name);
    double loss = number_at(lost, "max_score") - number_at(lost, "score");
    if (!(loss > 0) || number_at(results, "score") != 100 - loss) {
        fail_msg("%s lost %g points, and the score is %g", name, loss, number_at(results, "score"));
    }
}
