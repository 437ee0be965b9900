# make deps      installs the packages that building and testing need
# make           builds ./experiment and, with SDL2, cairo and giflib, ./experiment-viewer
# make run       runs the main job
# make pictures  draws the pictures in docs/pictures again
#
# The other jobs each have a file, which begins with its targets:
#   mk/test.mk     test, proof, coverage     mk/install.mk     install, uninstall
#   mk/lint.mk     lint                      mk/dist.mk        dist
#   mk/fuzz.mk     fuzz                      mk/schemas.mk     schemas
#   mk/docs.mk     test-docs                 bench/targets.mk  the benchmarks
#   ports.mk       other platforms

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
flags_of = { pkg-config --cflags $1 || echo 'Run "make deps" first.' >&2; } | sed 's/-I/-isystem /g'
LZF := liblzf
TOOL_CFLAGS = $(call lazy,TOOL_CFLAGS,$(call flags_of,libcjson $(LZF) zlib))
TOOL_LIBS = $(call lazy,TOOL_LIBS,pkg-config --libs libcjson $(LZF) zlib && echo -lbz2)
GRADER_CFLAGS = $(call lazy,GRADER_CFLAGS,$(call flags_of,libsodium minizip))
GRADER_LIBS = $(call lazy,GRADER_LIBS,pkg-config --libs libsodium minizip)
CMOCKA_CFLAGS = $(call lazy,CMOCKA_CFLAGS,pkg-config --cflags cmocka)
CMOCKA_LIBS = $(call lazy,CMOCKA_LIBS,pkg-config --libs cmocka)
DRAWING_CFLAGS = $(call lazy,DRAWING_CFLAGS,$(call flags_of,sdl2 cairo))
DRAWING_LIBS = $(call lazy,DRAWING_LIBS,pkg-config --libs sdl2 cairo && echo -lgif)
OPENMP = $(call lazy,OPENMP,sh scripts/openmp-flags.sh $(CC))

# The vector kernels are compiled once per instruction set, and chosen when the program runs.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || uname -m)
INSTRUCTION_SETS := baseline
ifneq ($(filter x86_64% amd64%,$(MACHINE)),)
INSTRUCTION_SETS += avx2 avx512
LANGUAGE += -DICP_X86_KERNELS
endif
SYSTEM := $(if $(filter %-mingw32 %-windows-gnu,$(MACHINE)),windows,posix)
FLAGS_avx2 := -mavx2
FLAGS_avx512 := -mavx512f -mavx512dq -mavx512vl -mavx512bw

# On Apple's own processors, the compiler does not look where Homebrew installs.
HOMEBREW := $(if $(findstring darwin,$(MACHINE)),$(shell brew --prefix 2> /dev/null))
ifneq ($(HOMEBREW),)
override CPPFLAGS += -isystem $(HOMEBREW)/include
override LDFLAGS += -L$(HOMEBREW)/lib
endif

# `make deps` installs what the viewer needs. Otherwise it is built only if that is there already.
CAN_DRAW := $(or $(filter deps,$(MAKECMDGOALS)),$(shell pkg-config --exists sdl2 cairo 2> /dev/null && \
    printf '\043include <gif_lib.h>\n' | $(CC) $(CPPFLAGS) -E - > /dev/null 2>&1 && echo yes))
CAN_DRAW := $(if $(WITHOUT_VIEWER),,$(CAN_DRAW))
PROGRAMS := $(PROGRAM) $(if $(CAN_DRAW),$(PROGRAM)-viewer)

KERNELS := src/core/kernels/kernels.c
CORE_SOURCES := $(filter-out $(KERNELS),$(wildcard src/core/*.c src/core/*/*.c src/odometry/*.c))
TOOL_SOURCES := $(wildcard src/io/*.c src/io/system/$(SYSTEM)*.c src/scene/*.c src/run/*.c src/command/*.c src/grade/*.c \
                            src/grade/*/*.c src/evaluate/*.c)
CLI_SOURCES := $(wildcard src/cli/*.c)
VIEWER_MAIN := viewer/commands/main.c
VIEWER_SOURCES := $(filter-out $(VIEWER_MAIN),$(wildcard viewer/*/*.c))
# The classic failures come first, each beside its 3D twin.
CLASSICS := $(foreach name,good_init bad_init outliers symmetric_ring corridor_wall,\
              $(wildcard cases/$(name).json cases/$(name)_3d.json))
CASES := $(CLASSICS) $(filter-out $(CLASSICS),$(sort $(wildcard cases/*.json)))
SEQUENCES := $(sort $(wildcard cases/sequences/*.json))

objects = $(patsubst %.c,$(BUILD)/%.o,$1)
CORE_OBJECTS := $(call objects,$(CORE_SOURCES)) $(INSTRUCTION_SETS:%=$(BUILD)/kernels/%.o)
LIBRARY := $(BUILD)/libicplab.a
TOOLS := $(BUILD)/libtools.a
VIEWER := $(BUILD)/libviewer.a

COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(filter-out -L% -l%,$(OPENMP)) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(TOOL_LIBS) $(OPENMP) -lm

.PHONY: all deps run pictures clean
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
$(LIBRARY): $(CORE_OBJECTS)
$(TOOLS): $(call objects,$(TOOL_SOURCES)) $(BUILD)/canned_cases.o
$(LIBRARY) $(TOOLS) $(VIEWER):
	rm -f $@
	$(AR) rcs $@ $^

# The same objects make the shared library, which shows only what icplab.h declares.
$(CORE_OBJECTS): LANGUAGE += $(if $(findstring darwin,$(MACHINE)),-fvisibility=hidden,\
    $(if $(findstring linux,$(MACHINE)),-fvisibility=hidden -fPIC -fno-semantic-interposition))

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

$(BUILD)/bench/frames: $(BUILD)/bench/frames.o $(VIEWER) $(TOOLS) $(LIBRARY)
	$(LINK) $(DRAWING_LIBS)

pictures: $(PROGRAMS)
	./$(PROGRAM) reproduce --experiment icp folder=$(BUILD)/reproduced > /dev/null
	cp -R $(BUILD)/reproduced/labs .
	cp $(addprefix $(BUILD)/reproduced/,$(notdir $(wildcard docs/pictures/*))) docs/pictures

# The source that `lab package` ships has none of these.
include $(sort $(wildcard mk/*.mk))
-include bench/targets.mk
-include ports.mk

clean:
	rm -rf $(BUILD) $(PROGRAM) $(PROGRAM)-viewer

-include $(wildcard $(BUILD)/*.d $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
