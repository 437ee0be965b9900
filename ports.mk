# make test-portable  runs the tests, without those of the viewer and of Linux itself
# make test-arm       runs them on a build for 64-bit ARM, under qemu (needs Debian 12)
# make test-windows   runs them on a build by MinGW, under Wine (needs Debian 12)
.PHONY: test-portable test-arm test-windows lint-system-headers

# MSYS2 has no liblzf, so beyond Linux it is optional.
ifeq ($(findstring linux,$(MACHINE)),)
LZF = $(shell pkg-config --exists liblzf && echo liblzf)
COMPILE += $(if $(LZF),,-DWITHOUT_LZF)
endif

ifeq ($(SYSTEM),windows)
WINDRES ?= windres
# GCC would check formats against Microsoft's old printf, which is not the one that is linked.
# MinGW's isnan and isfinite seem to narrow every double.
WARNINGS := $(filter-out -Wformat=2,$(WARNINGS)) -Wno-format -Wno-float-conversion
# A console although SDL2 asks for none, and as much stack as Linux gives.
override LDFLAGS += -mconsole -Wl,--stack,8388608
ifeq ($(findstring clang,$(shell $(CC) --version)),)
# GCC cannot align AVX values on the stack of Windows (its bug 54412), yet moves them as if it had.
override CFLAGS += -Wa,-muse-unaligned-vector-move
endif

$(PROGRAM) $(PROGRAM)-viewer $(TESTS): $(BUILD)/manifest.o
$(BUILD)/manifest.o: src/io/system/windows.manifest | $(AFTER_DEPS)
	@mkdir -p $(@D)
	echo '1 24 "$<"' | $(WINDRES) --output-format coff -o $@
endif

PORTABLE_TESTS := $(filter-out $(addprefix $(BUILD)/tests/test_,io_files lab_% $(TOO_SLOW)),$(TESTS))
run_each = failed=0; for test in $2; do $1 || { echo "FAILED: $$test"; failed=1; }; done; exit $$failed

# EMULATOR starts a program that was built for another system.
test-portable: export ICPLAB_PROGRAM = $(abspath $(BUILD)/start-experiment)
test-portable: export ICPLAB_HOME = $(CURDIR)
test-portable: $(PORTABLE_TESTS) $(PROGRAMS)
	@printf '#!/bin/sh\nexec %s "%s" "$$@"\n' '$(EMULATOR)' '$(abspath $(PROGRAM))$(SUFFIX)' \
	    > "$$ICPLAB_PROGRAM" && chmod +x "$$ICPLAB_PROGRAM"
	@$(call run_each,$(EMULATOR) $$test$(SUFFIX),$(PORTABLE_TESTS))

TARGET_arm := aarch64-linux-gnu
PACKAGES_arm := gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
TARGET_windows := x86_64-w64-mingw32
PACKAGES_windows := gcc-mingw-w64-x86-64-win32 wine wine64

$(BUILD)/%/libraries/built: scripts/cross-libraries.sh
	sh scripts/install-packages.sh $(PACKAGES_$*)
	sh $< $(TARGET_$*) $(@D)
	touch $@

cross_test = PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(abspath $(BUILD)/$1/libraries/lib/pkgconfig) \
    $(MAKE) test-portable CC=$(TARGET_$1)-gcc AR=$(TARGET_$1)-ar CFLAGS='-O2 -Werror' \
    BUILD=$(BUILD)/$1 PROGRAM=$(BUILD)/$1/experiment

ARM_ROOT = $(abspath $(dir $(shell $(TARGET_arm)-gcc -print-file-name=libc.so.6))..)
test-arm: $(BUILD)/arm/libraries/built
	+$(call cross_test,arm) EMULATOR='qemu-aarch64 -L $(ARM_ROOT)' TOO_SLOW=odometry

# A test for Windows has no shell to start the program with, so those of Linux do that.
SHELL_TESTS := $(addprefix $(BUILD)/tests/test_,command_line evaluate)
WINE_SETTINGS := WINEPREFIX=$(abspath $(BUILD)/windows/wine) WINEDEBUG=-all LC_ALL=C.UTF-8
test-windows: $(BUILD)/windows/libraries/built
	+$(WINE_SETTINGS) $(call cross_test,windows) EMULATOR=wine SUFFIX=.exe LDFLAGS=-static \
	    WINDRES=$(TARGET_windows)-windres CPPFLAGS='-DSODIUM_STATIC -DCJSON_HIDE_SYMBOLS'
	$(MAKE) $(SHELL_TESTS)
	@export $(WINE_SETTINGS) ICPLAB_PROGRAM=$(abspath $(BUILD)/windows/start-experiment); \
	    wineserver --persistent=5; $(call run_each,$$test,$(SHELL_TESTS))

lint: lint-system-headers
lint-system-headers:
	sh scripts/check-system-headers.sh
