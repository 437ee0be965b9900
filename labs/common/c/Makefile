# make        builds one program per stage, as the grader does
# make test   runs the tests in tests.c, to which you can add your own
#
# To find a crash:  make clean test CFLAGS='-g -fsanitize=address,undefined'

CFLAGS ?= -O1
COMPILE = $(CC) -std=c11 -D_XOPEN_SOURCE=700 -Wall -Wextra -Wno-unused-parameter \
          -Werror=implicit-function-declaration -Werror=return-type -I. -Isupport $(CFLAGS)
LINK = $(CC) $(CFLAGS) -o $@ $^
LIBRARIES = $(shell pkg-config --libs libcjson) -lm

STAGES := $(shell awk -F ', ' '/^STAGE/ { print $$2 }' support/stages.def)
OBJECTS := $(patsubst %.c,build/%.o,$(filter-out tests.c,$(wildcard *.c)))
SUPPORT := $(patsubst support/%.c,build/support/%.o,$(wildcard support/lab.c support/given.c))
HEADERS := $(wildcard *.h support/*.h support/*.def)

.PHONY: all test clean build/helpers.a
.SECONDARY:

all: $(STAGES:%=build/%)

# Your other files are looked at only if the stage needs a helper from one of them.
$(STAGES:%=build/%): build/%: build/%.o build/support/harness.o $(SUPPORT)
	$(LINK) $(LIBRARIES) 2> /dev/null || \
	    { $(MAKE) -s build/helpers.a && $(LINK) build/helpers.a $(LIBRARIES); }

# The same with your own stages in place of the stand-ins. The grader tries it if a stage fails.
$(STAGES:%=build/own_%): build/own_%: build/support/harness.o $(SUPPORT) | build/helpers.a
	$(LINK) $$(ls $(STAGES:%=build/%.o) 2> /dev/null) build/helpers.a $(LIBRARIES)

# Every file that compiles. The linker takes from an archive only those that it needs.
build/helpers.a:
	-$(MAKE) -s -k $(OBJECTS)
	rm -f $@
	$(AR) rcs $@ $$(ls $(OBJECTS) 2> /dev/null)

# The k-d tree's race is run with your own stages.
build/race: build/build_tree.o build/search_tree.o

build/%.o: %.c $(HEADERS)
	@mkdir -p build/support
	$(COMPILE) -c $< -o $@

build/support/harness.o: support/harness.c $(HEADERS)
	@mkdir -p build/support
	$(COMPILE) -O0 -Wno-unused-function $(shell pkg-config --cflags libcjson) -c $< -o $@

build/tests: tests.c $(STAGES:%=build/%.o) $(SUPPORT) build/helpers.a
	$(COMPILE) $(shell pkg-config --cflags cmocka) -o $@ $^ $(shell pkg-config --libs cmocka) -lm

test: build/tests
	build/tests

clean:
	rm -rf build
