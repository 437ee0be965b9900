# make dist  writes these three into $(DIST). The last two need Debian or Ubuntu.
#   dist-source  the source archive
#   dist-deb     a Debian package
#   dist-static  an `experiment` that needs no other file, with the labs inside it
# make test-dist  installs each of them elsewhere, and uses it
.PHONY: dist dist-source dist-deb dist-static test-dist always

DIST ?= dist
RELEASE = icplab-$(VERSION)

dist: dist-source dist-deb dist-static

test-dist: dist
	bash tests/distributed.sh $(DIST) $(VERSION)

# The files that git knows. Without git, those that are not made here.
dist-source:
	@mkdir -p $(DIST) $(BUILD)
	if [ -e .git ]; then git ls-files; else find . \( -name __pycache__ \
	    $(foreach made,$(BUILD) $(DIST) $(PROGRAMS) reproduced result.json,-o -path ./$(made)) \) \
	    -prune -o -type f -printf '%P\n' | LC_ALL=C sort; fi > $(BUILD)/source-files.txt
	tar -czf $(DIST)/$(RELEASE).tar.gz --owner=0 --group=0 --mode=a+rX,go-w \
	    --transform 's|^|$(RELEASE)/|' -T $(BUILD)/source-files.txt

dist-deb: installable
	@mkdir -p $(DIST)
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb PREFIX=/usr LIBDIR=/usr/lib/$$($(CC) -print-multiarch)
	sh packaging/make-deb.sh $(BUILD)/deb $(VERSION) $(DIST)

STATIC := $(BUILD)/static
FETCHED := $(addprefix $(STATIC)/fetched/,cJSON.o lzf_c.o lzf_d.o)
LINKED_PACKAGES = libc6 libgomp1 libcjson1 liblzf1 zlib1g libbz2-dev libsodium-dev libminizip-dev

dist-static: $(STATIC)/experiment
	@mkdir -p $(DIST)
	install -s $< $(DIST)/experiment
	tail -n +1 LICENSE $(LINKED_PACKAGES:%=/usr/share/doc/%/copyright) > $(DIST)/experiment-licences.txt

# The list of files comes before $(TOOLS), and so takes the place of the empty one in there.
$(STATIC)/experiment: $(call objects,$(CLI_SOURCES) packaging/self_contained.c) $(STATIC)/files.o \
                      $(TOOLS) $(LIBRARY) $(FETCHED)
	$(CC) $(CFLAGS) $(LDFLAGS) -static -o $@ $^ $(GRADER_LIBS) -lz -lbz2 $(OPENMP) -lm

$(STATIC)/files.o: always | $(AFTER_DEPS)
	@mkdir -p $(@D)
	sh packaging/embed-files.sh $(HOME_PARTS) > $(STATIC)/files.c
	$(COMPILE) $(TOOL_CFLAGS) -c $(STATIC)/files.c -o $@

$(FETCHED): $(STATIC)/fetched/done
	$(CC) $(CFLAGS) -w -c $(@:.o=.c) -o $@

# Debian has no static cJSON and liblzf.
$(STATIC)/fetched/done: | $(AFTER_DEPS)
	sh packaging/fetch-sources.sh $(@D) cjson liblzf
	cd $(@D) && cp cjson-*/cJSON.[ch] liblzf-*/lzf_[cd].c liblzf-*/lzf.h liblzf-*/lzfP.h .
	touch $@
