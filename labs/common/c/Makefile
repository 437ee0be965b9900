# make        builds one program per stage, as the grader does
# make test   runs the tests in tests.c, to which you can add your own
#
# To find a crash:  make clean test CFLAGS='-g -fsanitize=address,undefined'

CFLAGS ?= -O1
COMPILE = $(CC) -std=c11 -D_XOPEN_SOURCE=700 -Wall -Wextra -Wno-unused-parameter \
          -Werror=implicit-function-declaration -I. -Isupport $(CFLAGS)

STAGES := $(basename $(filter-out tests.c,$(wildcard *.c)))
SUPPORT := $(patsubst support/%.c,build/support/%.o,$(wildcard support/lab.c support/given.c))
HEADERS := $(wildcard *.h support/*.h support/*.def)

.PHONY: all test clean
.SECONDARY:

all: $(STAGES:%=build/%)

$(STAGES:%=build/%): build/%: build/%.o build/support/harness.o $(SUPPORT)
	$(CC) $(CFLAGS) -o $@ $^ $(shell pkg-config --libs libcjson) -lm

# The k-d tree's race is run with your own stages.
build/race: build/build_tree.o build/search_tree.o

build/%.o: %.c $(HEADERS)
	@mkdir -p build/support
	$(COMPILE) -c $< -o $@

build/support/harness.o: support/harness.c $(HEADERS)
	@mkdir -p build/support
	$(COMPILE) -O0 -Wno-unused-function $(shell pkg-config --cflags libcjson) -c $< -o $@

build/tests: tests.c $(STAGES:%=build/%.o) $(SUPPORT)
	$(COMPILE) $(shell pkg-config --cflags cmocka) -o $@ $^ $(shell pkg-config --libs cmocka) -lm

test: build/tests
	build/tests

clean:
	rm -rf build
