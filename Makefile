# make          builds ./experiment and, with SDL2, cairo and giflib, ./experiment-viewer
# make deps     installs the packages that building and testing need
# make run      runs the main job
# make test     runs the tests; with ICPLAB_DATA=FOLDER also those on real scans
# make proof    tests the labs on 200 variants each, which takes minutes
# make fuzz     feeds each parser random input for FUZZ_SECONDS; needs clang and its runtime
# make lint     checks format, static analysis and the Python
# make bench    times ICP Lab beside Open3D on the scans in ICPLAB_DATA
# make frames   times the viewer's frames and its basin, on the display that is set
# make loading  times each file format beside Open3D and NumPy, and checks what they read back
# make pictures draws the pictures in docs/pictures again
# make trials   measures how often the verdict is wrong

BUILD ?= build
PROGRAM ?= experiment
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wformat=2
# Without fused multiply-add, every instruction set rounds alike. The other two flags let loops
# with sqrt and floor become vector code, and change no result.
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE -Isrc -I. \
            -ffp-contract=off -fno-math-errno -fno-trapping-math

# These are worked out on first use, which comes after `make deps` has installed the packages.
lazy = $(eval $1 := $$(shell $2))$($1)
TOOL_CFLAGS = $(call lazy,TOOL_CFLAGS,pkg-config --cflags libcjson liblzf zlib | sed 's/-I/-isystem /g')
TOOL_LIBS = $(call lazy,TOOL_LIBS,pkg-config --libs libcjson liblzf zlib && echo -lbz2)
GRADER_CFLAGS = $(call lazy,GRADER_CFLAGS,pkg-config --cflags libsodium minizip | sed 's/-I/-isystem /g')
GRADER_LIBS = $(call lazy,GRADER_LIBS,pkg-config --libs libsodium minizip)
CMOCKA_CFLAGS = $(call lazy,CMOCKA_CFLAGS,pkg-config --cflags cmocka)
CMOCKA_LIBS = $(call lazy,CMOCKA_LIBS,pkg-config --libs cmocka)
DRAWING_CFLAGS = $(call lazy,DRAWING_CFLAGS,pkg-config --cflags sdl2 cairo | sed 's/-I/-isystem /g')
DRAWING_LIBS = $(call lazy,DRAWING_LIBS,pkg-config --libs sdl2 cairo && echo -lgif)
OPENMP = $(call lazy,OPENMP,sh scripts/openmp-flags.sh $(CC))

# The vector kernels are compiled once per instruction set, and chosen when the program runs.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || uname -m)
INSTRUCTION_SETS := baseline
ifneq ($(filter x86_64% amd64%,$(MACHINE)),)
INSTRUCTION_SETS += avx2 avx512
LANGUAGE += -DICP_X86_KERNELS
endif
FLAGS_avx2 := -mavx2
FLAGS_avx512 := -mavx512f -mavx512dq -mavx512vl -mavx512bw

# `make deps` installs what the viewer needs. Otherwise it is built only if that is there already.
CAN_DRAW := $(or $(filter deps,$(MAKECMDGOALS)),$(shell pkg-config --exists sdl2 cairo 2> /dev/null && \
    printf '\043include <gif_lib.h>\n' | $(CC) $(CPPFLAGS) -E - > /dev/null 2>&1 && echo yes))
PROGRAMS := $(PROGRAM) $(if $(CAN_DRAW),$(PROGRAM)-viewer)

KERNELS := src/core/kernels/kernels.c
CORE_SOURCES := $(filter-out $(KERNELS),$(wildcard src/core/*.c src/core/*/*.c src/odometry/*.c))
TOOL_SOURCES := $(wildcard src/io/*.c src/scene/*.c src/run/*.c src/command/*.c src/grade/*.c \
                            src/grade/*/*.c src/evaluate/*.c)
CLI_SOURCES := $(wildcard src/cli/*.c)
VIEWER_MAIN := viewer/commands/main.c
VIEWER_SOURCES := $(filter-out $(VIEWER_MAIN),$(wildcard viewer/*/*.c))
TEST_SOURCES := $(wildcard tests/test_*.c)
SUPPORT_SOURCES := $(filter-out $(TEST_SOURCES),$(wildcard tests/*.c))
VIEWER_TEST_SOURCES := $(wildcard tests/viewer/test_*.c)
VIEWER_SUPPORT_SOURCES := $(filter-out $(VIEWER_TEST_SOURCES),$(wildcard tests/viewer/*.c))
# The classic failures come first, each beside its 3D twin.
CLASSICS := $(foreach name,good_init bad_init outliers symmetric_ring corridor_wall,\
              $(wildcard cases/$(name).json cases/$(name)_3d.json))
CASES := $(CLASSICS) $(filter-out $(CLASSICS),$(sort $(wildcard cases/*.json)))
SEQUENCES := $(sort $(wildcard cases/sequences/*.json))

objects = $(patsubst %.c,$(BUILD)/%.o,$1)
LIBRARY := $(BUILD)/libicplab.a
TOOLS := $(BUILD)/libtools.a
VIEWER := $(BUILD)/libviewer.a
TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
VIEWER_TESTS := $(if $(CAN_DRAW),$(patsubst %.c,$(BUILD)/%,$(VIEWER_TEST_SOURCES)))

COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(filter-out -L% -l%,$(OPENMP)) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TOOL_LIBS) $(OPENMP) -lm

.PHONY: all deps run test proof fuzz fuzzer lint lint-labs tidy-wide-kernels pictures clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

deps:
	@sh scripts/install-packages.sh

# With `make -j deps run`, nothing may compile before the packages are there.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

run: $(PROGRAMS)
	./$(PROGRAM) icp --parameters '{"case":"good_init","threshold":0.5}' --output result.json
	@grep -E '^."(stop|rmse|coverage|rotation_error_deg|translation_error|verdict|explanation)"' result.json
	@echo "The whole result is in result.json."

$(PROGRAM): $(call objects,$(CLI_SOURCES)) $(TOOLS) $(LIBRARY)
	$(LINK) $(GRADER_LIBS)

$(PROGRAM)-viewer: $(call objects,$(VIEWER_MAIN)) $(VIEWER) $(TOOLS) $(LIBRARY)
	$(LINK) $(DRAWING_LIBS)

$(VIEWER): $(call objects,$(VIEWER_SOURCES))
$(LIBRARY): $(call objects,$(CORE_SOURCES)) $(INSTRUCTION_SETS:%=$(BUILD)/kernels/%.o)
$(TOOLS): $(call objects,$(TOOL_SOURCES)) $(BUILD)/canned_cases.o
$(LIBRARY) $(TOOLS) $(VIEWER):
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c Makefile | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE) $(TOOL_CFLAGS) $(GRADER_CFLAGS) $(if $(filter tests/%,$<),$(CMOCKA_CFLAGS)) \
	    $(if $(filter viewer/% tests/viewer/% bench/%,$<),$(DRAWING_CFLAGS)) -c $< -o $@

$(INSTRUCTION_SETS:%=$(BUILD)/kernels/%.o): $(BUILD)/kernels/%.o: $(KERNELS) Makefile | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE) -O3 $(FLAGS_$*) -DKERNELS_$* -c $< -o $@

# The folders are prerequisites too, so that removing a case is noticed.
$(BUILD)/canned_cases.c: scripts/embed-cases.sh cases cases/sequences $(CASES) $(SEQUENCES) Makefile
	@mkdir -p $(@D)
	sh scripts/embed-cases.sh canned_cases $(CASES) > $@
	sh scripts/embed-cases.sh canned_sequences $(SEQUENCES) >> $@

$(BUILD)/canned_cases.o: $(BUILD)/canned_cases.c | $(AFTER_DEPS)
	$(COMPILE) -c $< -o $@

$(TESTS): $(BUILD)/%: $(BUILD)/%.o $(call objects,$(SUPPORT_SOURCES)) $(TOOLS) $(LIBRARY)
	$(LINK) $(CMOCKA_LIBS) $(GRADER_LIBS)

$(VIEWER_TESTS): $(BUILD)/%: $(BUILD)/%.o $(call objects,$(SUPPORT_SOURCES) $(VIEWER_SUPPORT_SOURCES)) \
                             $(VIEWER) $(TOOLS) $(LIBRARY)
	$(LINK) $(CMOCKA_LIBS) $(DRAWING_LIBS)

$(BUILD)/bench/frames: $(BUILD)/bench/frames.o $(VIEWER) $(TOOLS) $(LIBRARY)
	$(LINK) $(DRAWING_LIBS)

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

# One program holds every fuzz target, and ICPLAB_FUZZ picks one. What each finds is kept in
# $(BUILD)/fuzz/corpus, and an input that fails in $(BUILD)/fuzz.
FUZZ_TARGETS := ply pcd las npy bin vtk csv matrix trajectory parameters replay grader
FUZZ_SECONDS ?= 600
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all

fuzz: $(FUZZ_TARGETS:%=fuzz/%)

$(FUZZ_TARGETS:%=fuzz/%): fuzz/%: fuzzer
	@mkdir -p $(BUILD)/fuzz/corpus/$*
	cd $(BUILD)/fuzz && ICPLAB_FUZZ=$* ./fuzzer corpus/$* -max_total_time=$(FUZZ_SECONDS) \
	    -max_len=2048 -timeout=20 -malloc_limit_mb=256 -artifact_prefix=$*- 2> $*.log \
	    || { tail -40 $*.log; false; }

fuzzer:
	$(MAKE) CC=clang OPENMP= BUILD=$(BUILD)/fuzz CFLAGS='$(FUZZ_FLAGS)' $(BUILD)/fuzz/fuzzer

$(BUILD)/fuzzer: $(call objects,tests/fuzz/targets.c tests/samples.c viewer/model/replay.c \
                                viewer/model/recording.c) $(TOOLS) $(LIBRARY)
	$(LINK) $(GRADER_LIBS) -fsanitize=fuzzer

C_FILES := $(wildcard src/*/*.[ch] src/*/*/*.[ch] viewer/*/*.[ch] tests/*.[ch] tests/*/*.[ch] bench/*.[ch])
TIDY_FLAGS = $(LANGUAGE) -fopenmp $(TOOL_CFLAGS) $(GRADER_CFLAGS) $(CMOCKA_CFLAGS) $(DRAWING_CFLAGS)

lint: $(addprefix tidy/,$(filter %.c,$(C_FILES))) tidy-wide-kernels lint-labs
	clang-format --dry-run --Werror $(C_FILES)
	$(PYTHON) -m flake8 --max-line-length 100 --extend-ignore E203 bench scripts
	$(PYTHON) -m mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy bench scripts

# Each lab is a program of its own, and the labs share the names of their files.
LABS := $(patsubst %/c/stages.h,%,$(wildcard labs/*/c/stages.h))
LAB_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -Ilabs/common/c/support -Ilabs/common/given/c/support
lint-labs: $(LABS:%=lint/%)
	clang-format --dry-run --Werror $(shell find labs -name '*.[ch]')
	clang-tidy --quiet $(wildcard labs/common/c/support/*.c labs/common/given/c/support/*.c) -- \
	    $(LAB_FLAGS) $(TOOL_CFLAGS) -Ilabs/loop/c -Ilabs/loop/c/support
	$(PYTHON) -m flake8 --max-line-length 100 labs

lint/labs/%:
	clang-tidy --quiet labs/$*/c/*.c -- $(LAB_FLAGS) -Ilabs/$*/c $(CMOCKA_CFLAGS)
	$(PYTHON) -m mypy --strict --allow-untyped-calls --cache-dir $(BUILD)/mypy-$* \
	    labs/$*/python labs/common/python labs/common/given/python

tidy-wide-kernels:
	$(foreach set,$(filter-out baseline,$(INSTRUCTION_SETS)),\
	    clang-tidy --quiet $(KERNELS) -- $(TIDY_FLAGS) $(FLAGS_$(set)) &&) true

tidy/%:
	clang-tidy --quiet $* -- $(TIDY_FLAGS)

pictures: $(PROGRAMS)
	./$(PROGRAM) reproduce --experiment icp folder=$(BUILD)/reproduced > /dev/null
	cp -R $(BUILD)/reproduced/labs .
	cp $(addprefix $(BUILD)/reproduced/,$(notdir $(wildcard docs/pictures/*))) docs/pictures

include bench/targets.mk
-include ports.mk

clean:
	rm -rf $(BUILD) $(PROGRAM) $(PROGRAM)-viewer

-include $(wildcard $(BUILD)/*.d $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
