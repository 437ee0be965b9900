// Each allocation of libicplab fails in turn. That must give an error value, and leak nothing.
#include "../support.h"
#include "jobs.h"

static long made, failing, live; // `failing` counts from 1, so with 0 none fails

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size), *__wrap_realloc(void *old, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);

static void *counted(void *memory) {
    live += memory != NULL;
    return memory;
}

void *__wrap_malloc(size_t size) {
    return ++made == failing ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return ++made == failing ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *old, size_t size) {
    if (old == NULL) {
        return __wrap_malloc(size);
    }
    return ++made == failing ? NULL : __real_realloc(old, size);
}

void __wrap_free(void *memory) {
    live -= memory != NULL;
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)

// Returns the number of allocations that were asked for.
static long perform(const job *chosen, int dimension, int variant, long fails) {
    icp_pose found;
    made = live = 0;
    failing = fails;
    icp_status status = chosen->perform(dimension, variant, &found);
    failing = 0;
    if (status != (fails ? ICP_OUT_OF_MEMORY : ICP_OK) || live != 0) {
        fail_msg("%dD, variant %d, failing allocation %ld: status %d, and %ld blocks leaked",
                 dimension, variant, fails, status, live);
    }
    return made;
}

static void every_failure_is_an_error_value(void **state) {
    const job *chosen = *state;
    long total = 0;
    for (int dimension = 2; dimension <= 3; dimension++) {
        for (int variant = 0; variant < chosen->variants; variant++) {
            long count = perform(chosen, dimension, variant, 0);
            assert_true(count > 0);
            for (long fails = 1; fails <= count; fails++) {
                perform(chosen, dimension, variant, fails);
            }
            total += count;
        }
    }
    print_message("%ld allocations\n", total);
}

int main(void) {
    struct CMUnitTest tests[JOBS];
    for (int i = 0; i < JOBS; i++) {
        tests[i] = (struct CMUnitTest){jobs[i].name, every_failure_is_an_error_value,
                                       .initial_state = (void *)&jobs[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
