# make fuzz  feeds each parser random input for FUZZ_SECONDS; needs clang and its runtime
.PHONY: fuzz fuzzer

# One program holds every fuzz target, and ICPLAB_FUZZ picks one. What each finds is kept in
# $(BUILD)/fuzz/corpus, and an input that fails in $(BUILD)/fuzz.
FUZZ_TARGETS := ply pcd las npy bin vtk csv matrix log trajectory parameters replay grader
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
