# The benchmarks. bench/README.md says what each measures.
.PHONY: bench odometry frames loading trials

BENCH_DATA = $(or $(ICPLAB_DATA),../shared/data)
BENCHMARK = $(PYTHON) bench/benchmark.py $(abspath $(PROGRAM)) $(BUILD)/bench $(BENCH_DATA) \
            --rows '$(value ROWS)' $(if $(ROUNDS),--rounds $(ROUNDS))
need_module = @$(PYTHON) -c 'import importlib.util as u, sys; sys.exit(not u.find_spec("$1"))' || \
              sh scripts/install-packages.sh python3-$1

# Only what the chosen sections run is built.
comma := ,
for_sections = $(if $(or $(if $(ONLY),,all),$(filter $1,$(subst $(comma), ,$(ONLY)))),$2)
BENCH_PROGRAMS := $(call for_sections,pairs sizes awkward,$(BUILD)/bench/pcl_peer) \
                  $(call for_sections,search,$(BUILD)/bench/search $(BUILD)/bench/nanoflann_peer) \
                  $(call for_sections,waiting,$(if $(CAN_DRAW),$(BUILD)/bench/frames))

bench: $(PROGRAM) $(BENCH_PROGRAMS)
	$(call need_module,open3d)
	@test -x /usr/bin/time || sh scripts/install-packages.sh time
	@$(BENCHMARK) --only '$(ONLY)'

odometry: $(PROGRAM)
	$(call need_module,numpy)
	@$(BENCHMARK) --only accuracy

frames: $(BUILD)/bench/frames
	$<

loading: $(PROGRAM)
	$(call need_module,open3d)
	$(PYTHON) bench/loading.py ./$(PROGRAM)

trials: $(PROGRAM)
	$(call need_module,numpy)
	$(PYTHON) bench/verdict_trials.py ./$(PROGRAM) $(BENCH_DATA)

$(BUILD)/bench/search: $(BUILD)/bench/search.o $(TOOLS) $(LIBRARY)
	$(LINK)

COMPILE_PEER = mkdir -p $(@D) && $(CXX) -std=c++17 -O3 -DNDEBUG -Wall -Wno-array-bounds $< -o $@

# PCL's own templates for filters, trees and normals come compiled in its libraries.
$(BUILD)/bench/pcl_peer: bench/pcl_peer.cpp bench/peer.hpp
	@pkg-config --exists pcl_registration || sh scripts/install-packages.sh libpcl-dev
	$(COMPILE_PEER) $$(pkg-config --cflags-only-I pcl_registration eigen3 | sed 's/-I/-isystem /g') \
	    $(addprefix -lpcl_,registration features filters search kdtree common)

$(BUILD)/bench/nanoflann_peer: bench/nanoflann_peer.cpp bench/peer.hpp
	@test -e /usr/include/nanoflann.hpp || sh scripts/install-packages.sh libnanoflann-dev
	$(COMPILE_PEER)
