# Installing, packaging, and the checks that are too slow for `make test`.
# See docs/operator/install.md.
.PHONY: install installed-files uninstall deb bundle cross-build lint-container \
	test-deb test-bundle test-source test-guide test-aarch64 test-aarch64-bundle test-cgroup2

include $(filter-out deploy/build.mk,$(wildcard deploy/*.mk))

PREFIX ?= /usr/local
NATIVE_ARCH := $(shell uname -m)
ARCH ?= $(NATIVE_ARCH)
PACKAGES := $(BUILD)/packages

MANUALS := $(patsubst deploy/man/%.in,$(BUILD)/share/man/man1/%,$(wildcard deploy/man/*.in))
$(BUILD)/share/man/man1/%.1: deploy/man/%.1.in deploy/man/fill.sh $(BIN)/%
	mkdir -p $(@D) && deploy/man/fill.sh $(BIN)/$* $< >$@

$(BIN)/npupool-setup: deploy/setup.sh
	install -D $< $@

installed-files: all $(BIN)/npupool-setup $(MANUALS)

install:
	@deploy/install-packages.sh build
	@$(MAKE) -s -j$(JOBS) installed-files
	@deploy/install.sh $(BUILD) "$(DESTDIR)$(PREFIX)"
	@[ "$(DESTDIR)" ] || "$(PREFIX)/bin/npupool-setup" headers

uninstall:
	@deploy/install.sh --remove "$(DESTDIR)$(PREFIX)"

deb:
	@deploy/install-packages.sh build deb
	@$(MAKE) -s -j$(JOBS) installed-files
	@deploy/debian/build.sh $(BUILD) $(PACKAGES)

# $(BUILD)/ARCH holds that architecture's system and, unless it is this machine's, its programs.
SYSTEM := $(abspath $(BUILD)/$(ARCH)/system)
TRIPLET := $(ARCH)-linux-gnu
IS_CROSS := $(filter-out $(NATIVE_ARCH),$(ARCH))

# It is unpacked again only if its own packages have changed.
$(SYSTEM).packages: deploy/packages.txt
	@mkdir -p $(@D) && awk \
		'$$1 == "system" || ($$1 == "build" && $$2 ~ /^lib/ && $$2 !~ /clang/) { print $$2 }' \
		$< >$@.new
	@cmp -s $@.new $@ || mv $@.new $@

$(SYSTEM).ok: deploy/bundle/unpack-system.sh $(SYSTEM).packages
	@deploy/install-packages.sh roots
	deploy/bundle/unpack-system.sh $(ARCH) $(SYSTEM) $$(cat $(SYSTEM).packages) && touch $@

# Only the machine that will use precompiled headers can make them. clang's own headers are the same
# for every architecture, so npu-cc takes this machine's, and the system's libraries.
cross-build: $(SYSTEM).ok
	@deploy/install-packages.sh build cross-$(ARCH)
	@PKG_CONFIG_SYSROOT_DIR=$(SYSTEM) PKG_CONFIG_SYSTEM_INCLUDE_PATH=$(SYSTEM)/usr/include \
		PKG_CONFIG_LIBDIR=$(SYSTEM)/usr/lib/$(TRIPLET)/pkgconfig:$(SYSTEM)/usr/share/pkgconfig \
		$(MAKE) -s -j$(JOBS) all BUILD=$(BUILD)/$(ARCH) TOOLKIT_PRECOMPILED= AR=$(TRIPLET)-ar \
		LDFLAGS='-L$(SYSTEM)$(CLANG_PREFIX)/lib $(LDFLAGS)' \
		CC='$(TRIPLET)-gcc --sysroot=$(SYSTEM)' CXX='$(TRIPLET)-g++ --sysroot=$(SYSTEM)'

bundle: $(SYSTEM).ok $(if $(IS_CROSS),cross-build)
	@deploy/install-packages.sh build
	@$(MAKE) -s -j$(JOBS) installed-files
	@deploy/bundle/build.sh $(ARCH) $(BUILD) $(BUILD)$(IS_CROSS:%=/%) $(SYSTEM) $(PACKAGES)

lint-container:
	npx --yes dockerfile-utils@0.16.3 lint deploy/container/Dockerfile
	docker-compose --file deploy/container/compose.yaml config --quiet

check = @deploy/install-packages.sh test $(2) && \
	NPUPOOL_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest -q tests/deploy/check_$(1).py $(TESTS)

test-deb: deb
	$(call check,deb,roots boot)

test-bundle: bundle
	$(call check,bundle,roots boot)

test-source:
	$(call check,source,roots boot)

test-guide: bundle
	$(call check,guide,roots boot)

test-cgroup2:
	@$(MAKE) -s -j$(JOBS) all
	$(call check,cgroup2,roots boot)

test-aarch64:
	@$(MAKE) -s -j$(JOBS) all
	@$(MAKE) cross-build ARCH=aarch64
	$(call check,aarch64,emulate)

test-aarch64-bundle:
	@$(MAKE) bundle ARCH=aarch64
	$(call check,aarch64_bundle,roots boot)
