# make schemas       writes schemas/*.json again, after a change to a table of fields or a result
# make test-schemas  checks that they are up to date, and validates real documents against them
.PHONY: schemas test-schemas

$(BUILD)/schemas/tables: $(BUILD)/schemas/tables.o $(TOOLS) $(LIBRARY)
	$(LINK) $(GRADER_LIBS)

schemas: $(BUILD)/schemas/tables
	$< | $(PYTHON) schemas/generate.py schemas

test-schemas: export ICPLAB_HOME = $(CURDIR)
test-schemas: $(BUILD)/schemas/tables $(PROGRAMS)
	rm -rf $(BUILD)/schemas/fresh && mkdir $(BUILD)/schemas/fresh
	$< | $(PYTHON) schemas/generate.py $(BUILD)/schemas/fresh
	diff -r -x '*.c' -x '*.py' -x __pycache__ schemas $(BUILD)/schemas/fresh || \
	    { echo "The schemas are out of date. Run make schemas." >&2; false; }
	$(PYTHON) schemas/check.py $(PROGRAM)
