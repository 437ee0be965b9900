// Two threads use libicplab at once, and get what one gets alone. Built with ThreadSanitizer.
#include "../support.h"
#include "jobs.h"

#include <pthread.h>

enum { MOST_VARIANTS = 16 };

typedef struct {
    const job *chosen;
    icp_pose found[2][MOST_VARIANTS];
    int failures;
} worker;

static void *work(void *context) {
    worker *self = context;
    for (int dimension = 2; dimension <= 3; dimension++) {
        for (int variant = 0; variant < self->chosen->variants; variant++) {
            icp_pose *found = &self->found[dimension - 2][variant];
            self->failures += self->chosen->perform(dimension, variant, found) != ICP_OK;
        }
    }
    return NULL;
}

// The threads go first, since anything that is set up on first use would race only then.
static void two_threads_agree_with_one(void **state) {
    const job *chosen = *state;
    worker workers[3] = {{.chosen = chosen}, {.chosen = chosen}, {.chosen = chosen}};
    pthread_t threads[2];
    assert_true(chosen->variants <= MOST_VARIANTS);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    work(&workers[2]);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(workers[i].failures, 0);
        assert_memory_equal(workers[i].found, workers[2].found, sizeof workers[i].found);
    }
}

int main(void) {
    struct CMUnitTest tests[JOBS];
    for (int i = 0; i < JOBS; i++) {
        tests[i] = (struct CMUnitTest){jobs[i].name, two_threads_agree_with_one,
                                       .initial_state = (void *)&jobs[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
