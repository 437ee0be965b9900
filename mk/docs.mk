# make test-docs  checks the links of the manual and the hand-outs, and runs the commands they show
.PHONY: test-docs

PAGES := $(wildcard *.md docs/*.md labs/*.md labs/*/*.md bench/*.md)

test-docs: $(PROGRAMS)
	$(PYTHON) scripts/check_links.py $(PAGES)
	xvfb-run --auto-servernum $(PYTHON) scripts/check_commands.py $(PROGRAM) $(LIBRARY) $(PAGES)
