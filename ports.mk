# make test-portable runs the tests that need neither a shell nor a window
# make test-arm      builds for 64-bit ARM, and tests that under qemu     (on Debian 12)
# make test-windows  builds for Windows with MinGW, and tests that under Wine (on Debian 12)

.PHONY: test-portable test-arm test-windows lint-system-headers

ifeq ($(SYSTEM),windows)
WINDRES ?= windres
# MSYS2 has no liblzf.
LZF = $(shell pkg-config --exists liblzf && echo liblzf)
LANGUAGE += $(if $(LZF),,-DWITHOUT_LZF)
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

POSIX_TESTS := $(addprefix $(BUILD)/tests/test_,io_files lab_% command_line)
PORTABLE_TESTS ?= $(filter-out $(POSIX_TESTS),$(TESTS))

# EMULATOR starts a program that was built for another system.
test-portable: export ICPLAB_PROGRAM = $(abspath $(BUILD)/start-experiment)
test-portable: export ICPLAB_HOME = $(CURDIR)
test-portable: $(PORTABLE_TESTS) $(PROGRAM)
	@printf '#!/bin/sh\nexec %s "%s" "$$@"\n' '$(EMULATOR)' '$(abspath $(PROGRAM))$(SUFFIX)' \
	    > "$$ICPLAB_PROGRAM" && chmod +x "$$ICPLAB_PROGRAM"
	@failed=0; for test in $(PORTABLE_TESTS); do \
	    $(EMULATOR) $$test$(SUFFIX) || { echo "FAILED: $$test"; failed=1; }; \
	done; exit $$failed

TARGET_arm := aarch64-linux-gnu
PACKAGES_arm := gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
SETTINGS_arm = EMULATOR='qemu-aarch64 -L \
    $(dir $(shell $(TARGET_arm)-gcc -print-file-name=libc.so.6))..'

TARGET_windows := x86_64-w64-mingw32
PACKAGES_windows := gcc-mingw-w64-x86-64-win32 wine wine64
SETTINGS_windows = EMULATOR=wine SUFFIX=.exe LDFLAGS=-static WINDRES=$(TARGET_windows)-windres \
    CPPFLAGS='-DSODIUM_STATIC -DCJSON_HIDE_SYMBOLS' \
    WINEPREFIX=$(abspath $(BUILD)/windows/wine) WINEDEBUG=-all

$(BUILD)/%/libraries/built: scripts/cross-libraries.sh
	WITHOUT_VIEWER=yes sh scripts/install-packages.sh dpkg-dev $(PACKAGES_$*)
	sh $< $(TARGET_$*) $(@D)
	touch $@

CROSS_GOAL ?= test-portable
test-arm test-windows: test-%: $(BUILD)/%/libraries/built
	PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(abspath $(<D))/lib/pkgconfig $(MAKE) $(CROSS_GOAL) \
	    CC=$(TARGET_$*)-gcc AR=$(TARGET_$*)-ar CFLAGS='-O2 -Werror' BUILD=$(BUILD)/$* \
	    PROGRAM=$(BUILD)/$*/experiment $(SETTINGS_$*)

lint: lint-system-headers
lint-system-headers:
	sh scripts/check-system-headers.sh
