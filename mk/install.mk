# make install    copies the programs, the labs, the library and the manual to $(DESTDIR)$(PREFIX)
# make uninstall  removes them again
.PHONY: install uninstall installable

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= objcopy

VERSION := $(shell sed -n 's/.*define ICP_VERSION "\(.*\)"/\1/p' src/core/icplab.h)

# Callers allocate the structs of icplab.h, so each minor version has a soname of its own.
ifeq ($(findstring darwin,$(MACHINE)),)
SHARED_LINK := libicplab.so
SONAME := libicplab.so.$(basename $(VERSION))
SHARED_NAME := libicplab.so.$(VERSION)
SHARED_FLAGS := -shared -Wl,-soname,$(SONAME)
else
SHARED_LINK := libicplab.dylib
SONAME := libicplab.$(basename $(VERSION)).dylib
SHARED_NAME := libicplab.$(VERSION).dylib
SHARED_FLAGS := -dynamiclib -install_name @rpath/$(SONAME)
OBJCOPY := true # this linker makes hidden names local by itself
endif

# The labs, and the source that `lab package` ships. src/grade/home.c finds them.
HOME_PARTS := Makefile LICENSE cases labs scripts src

$(BUILD)/$(SHARED_NAME): $(CORE_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $(SHARED_FLAGS) -o $@ $^ $(OPENMP) -lm

# One object, in which the inner names are local and so cannot clash with a caller's.
$(BUILD)/libicplab-public.a: $(CORE_OBJECTS)
	$(CC) -r -nostdlib -o $(BUILD)/icplab.o $^
	$(OBJCOPY) --localize-hidden $(BUILD)/icplab.o
	rm -f $@
	$(AR) rcs $@ $(BUILD)/icplab.o

$(BUILD)/experiment.man $(BUILD)/experiment.bash: $(BUILD)/experiment.%: $(PROGRAM)
	$(dir $<)$(notdir $<) --help=$* > $@

installable: $(PROGRAMS) $(addprefix $(BUILD)/,$(SHARED_NAME) libicplab-public.a experiment.man \
                                               experiment.bash)

# The loader searches only a few folders by itself.
RUNPATH_FLAG := -Wl,-rpath,$${libdir}
TO = $(DESTDIR)$(PREFIX)
TO_LIB = $(DESTDIR)$(LIBDIR)
COPY := sh packaging/copy-files.sh

install: installable
	@case "$(PREFIX)" in /*) ;; *) echo "PREFIX must be an absolute path." >&2; false ;; esac
	umask 022 && mkdir -p "$(TO)/bin" "$(TO)/include" "$(TO)/share/man/man1" \
	    "$(TO)/share/bash-completion/completions" "$(TO_LIB)/pkgconfig"
	install -m 755 $(PROGRAM) "$(TO)/bin/experiment"
	$(if $(CAN_DRAW),install -m 755 $(PROGRAM)-viewer,rm -f) "$(TO)/bin/experiment-viewer"
	install -m 644 src/core/icplab.h "$(TO)/include"
	install -m 644 $(BUILD)/libicplab-public.a "$(TO_LIB)/libicplab.a"
	install -m 644 $(BUILD)/$(SHARED_NAME) "$(TO_LIB)"
	ln -sf $(SHARED_NAME) "$(TO_LIB)/$(SONAME)"
	ln -sf $(SONAME) "$(TO_LIB)/$(SHARED_LINK)"
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; /^[a-z]*=/s/ /\\ /g' \
	    -e 's|@VERSION@|$(VERSION)|; s|@OPENMP@|$(OPENMP)|' \
	    -e 's|@RUNPATH@|$(if $(filter /usr,$(PREFIX)),,$(RUNPATH_FLAG))|' \
	    packaging/icplab.pc.in > "$(TO_LIB)/pkgconfig/icplab.pc"
	chmod 644 "$(TO_LIB)/pkgconfig/icplab.pc"
	install -m 644 $(BUILD)/experiment.man "$(TO)/share/man/man1/experiment.1"
	ln -sf experiment.1 "$(TO)/share/man/man1/experiment-viewer.1"
	install -m 644 $(BUILD)/experiment.bash "$(TO)/share/bash-completion/completions/experiment"
	rm -rf "$(TO)/share/icplab" "$(TO)/share/doc/icplab"
	$(COPY) "$(TO)/share/icplab" $(HOME_PARTS) $(wildcard schemas/*.json)
	$(COPY) "$(TO)/share/doc/icplab" README.md docs examples
	cd "$(TO)/share/doc/icplab" && ln -s $(addprefix ../../icplab/,cases labs schemas scripts src) .

uninstall:
	rm -f "$(TO)/bin/experiment" "$(TO)/bin/experiment-viewer" "$(TO)/include/icplab.h" \
	    $(foreach name,libicplab.a $(SHARED_NAME) $(SONAME) $(SHARED_LINK),"$(TO_LIB)/$(name)") \
	    "$(TO_LIB)/pkgconfig/icplab.pc" "$(TO)/share/bash-completion/completions/experiment" \
	    "$(TO)/share/man/man1/experiment.1" "$(TO)/share/man/man1/experiment-viewer.1"
	rm -rf "$(TO)/share/icplab" "$(TO)/share/doc/icplab"
