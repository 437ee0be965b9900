# make lint  checks format, static analysis, the direction of the includes, the scripts and the Python
.PHONY: lint lint-includes lint-labs tidy-wide-kernels

C_FILES := $(wildcard src/*/*.[ch] src/*/*/*.[ch] viewer/*/*.[ch] tests/*.[ch] tests/*/*.[ch] \
                     bench/*.[ch] examples/*.c packaging/*.c schemas/*.c)
PYTHON_FOLDERS := bench scripts examples schemas
TIDY_FLAGS = $(LANGUAGE) -Isrc/core -fopenmp $(TOOL_CFLAGS) $(GRADER_CFLAGS) $(CMOCKA_CFLAGS) $(DRAWING_CFLAGS)

lint: $(addprefix tidy/,$(filter-out src/io/system/windows%,$(filter %.c,$(C_FILES)))) \
      tidy-wide-kernels lint-labs lint-includes
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck .ci/run $(wildcard scripts/*.sh packaging/*.sh tests/*.sh)
	$(PYTHON) -m flake8 --max-line-length 100 --extend-ignore E203 $(PYTHON_FOLDERS)
	$(PYTHON) -m mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy $(PYTHON_FOLDERS)

lint-includes:
	$(PYTHON) scripts/check_includes.py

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
