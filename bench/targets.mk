# The benchmarks. docs/performance.md says what each measures.
.PHONY: bench frames loading trials

bench: $(PROGRAM)
	@$(PYTHON) -c 'import open3d' 2> /dev/null || sh scripts/install-packages.sh python3-open3d
	$(PYTHON) bench/open3d_comparison.py ./$(PROGRAM) $(or $(ICPLAB_DATA),../shared/data)

frames: $(BUILD)/bench/frames
	$<

loading: $(PROGRAM)
	@$(PYTHON) -c 'import open3d' 2> /dev/null || sh scripts/install-packages.sh python3-open3d
	$(PYTHON) bench/loading.py ./$(PROGRAM)

trials: $(PROGRAM)
	@$(PYTHON) -c 'import numpy' 2> /dev/null || sh scripts/install-packages.sh python3-numpy
	$(PYTHON) bench/verdict_trials.py ./$(PROGRAM) $(or $(ICPLAB_DATA),../shared/data)
