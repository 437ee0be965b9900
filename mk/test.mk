# make test          runs the tests; with ICPLAB_DATA=FOLDER also those on real scans
# make proof         tests the labs on 200 variants each, which takes minutes
# make test-library  fails each allocation of libicplab in turn, and looks for data races (Linux)
# make coverage      runs the tests, and fails if they reach under 90 % of the lines of src/
.PHONY: test proof test-library coverage

TEST_SOURCES := $(wildcard tests/test_*.c)
SUPPORT_SOURCES := $(filter-out $(TEST_SOURCES),$(wildcard tests/*.c))
VIEWER_TEST_SOURCES := $(wildcard tests/viewer/test_*.c)
VIEWER_SUPPORT_SOURCES := $(filter-out $(VIEWER_TEST_SOURCES),$(wildcard tests/viewer/*.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
VIEWER_TESTS := $(if $(CAN_DRAW),$(patsubst %.c,$(BUILD)/%,$(VIEWER_TEST_SOURCES)))

$(TESTS): $(BUILD)/%: $(BUILD)/%.o $(call objects,$(SUPPORT_SOURCES)) $(TOOLS) $(LIBRARY)
	$(LINK) $(CMOCKA_LIBS) $(GRADER_LIBS)

$(VIEWER_TESTS): $(BUILD)/%: $(BUILD)/%.o $(call objects,$(SUPPORT_SOURCES) $(VIEWER_SUPPORT_SOURCES)) \
                             $(VIEWER) $(TOOLS) $(LIBRARY)
	$(LINK) $(CMOCKA_LIBS) $(DRAWING_LIBS)

# The labs in full: 200 variants of each, and every wrong solution.
LAB_PROOFS := $(BUILD)/tests/test_lab_proof $(BUILD)/tests/test_lab_commands
proof: $(LAB_PROOFS) $(PROGRAM)
	$(foreach test,$(LAB_PROOFS),ICPLAB_VARIANTS=200 $(test) &&) true

test proof: export ICPLAB_PROGRAM = $(abspath $(PROGRAM))
test proof: export ICPLAB_HOME = $(CURDIR)
test: export LSAN_OPTIONS ?= suppressions=$(abspath tests/leaks.txt):print_suppressions=0
test: $(TESTS) $(VIEWER_TESTS) $(PROGRAMS)
	@failed=0; for test in $(TESTS) $(VIEWER_TESTS); do \
	    $$test || { echo "FAILED: $$test"; failed=1; }; \
	done; exit $$failed

# The linker sends the library's calls of malloc and its kin to the test.
$(BUILD)/tests/library/allocations: LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free
$(BUILD)/tests/library/threads: LDFLAGS += -pthread
$(BUILD)/tests/library/allocations $(BUILD)/tests/library/threads: %: %.o \
        $(call objects,tests/library/jobs.c) $(LIBRARY)
	$(LINK) $(CMOCKA_LIBS)

# ThreadSanitizer cannot see into OpenMP's runtime, so that build has none.
test-library: $(BUILD)/tests/library/allocations
	$<
	$(MAKE) BUILD=$(BUILD)/races OPENMP= CFLAGS='-O1 -g -fsanitize=thread' \
	    $(BUILD)/races/tests/library/threads
	$(BUILD)/races/tests/library/threads

coverage:
	[ ! -d $(BUILD)/coverage ] || find $(BUILD)/coverage -name '*.gcda' -delete
	$(MAKE) BUILD=$(BUILD)/coverage PROGRAM=$(BUILD)/coverage/experiment OPENMP= \
	    CFLAGS='-O1 --coverage' test
	$(PYTHON) -m gcovr --filter src/ --print-summary --fail-under-line 90 \
	    --output $(BUILD)/coverage/lines.txt $(BUILD)/coverage
