# Each folder's build.mk says what it builds. $(BUILD) is laid out like an installed prefix.
BUILD ?= build
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
MAKEFLAGS += --no-builtin-rules --no-print-directory
JOBS := $(shell nproc)

BIN := $(BUILD)/bin
LIB := $(BUILD)/lib/npupool
SHARE := $(BUILD)/share/npupool
OBJ := $(BUILD)/obj
TOOLKIT_ROOT := $(LIB)/ascend-toolkit
TOOLKIT := $(TOOLKIT_ROOT)/model

# Asked for when a recipe runs, so that `make run` can install the packages first.
library_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1)))
libraries = $(shell pkg-config --libs $(1))
COMMON_LIBS = $(call libraries,glib-2.0 libcjson) -lm

WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Werror
PREPROCESS = -D_GNU_SOURCE -I. -isystem kernels/interface $(call library_flags,glib-2.0) $(CPPFLAGS)
CODEGEN := -fPIC -fstack-protector-strong -ffp-contract=off -ffunction-sections -MD -MP
C_DIALECT := -std=c11 $(WARNINGS) -Wmissing-prototypes -Wstrict-prototypes
CXX_DIALECT := -std=c++17 $(WARNINGS) -isystem kernels/toolkit/include
LINK_FLAGS = $(SANITIZE) -Wl,--as-needed,--gc-sections,-z,relro,-z,now $(LDFLAGS)

objects = $(patsubst %,$(OBJ)/%.o,$(basename $(1)))
COMMON := $(OBJ)/libcommon.a
unit_programs = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/$(1)/*_test.c))

# Recipes for a program and a shared library. A target names further libraries in LIBS.
link_inputs = $(filter %.o,$^) $(filter %.a %.so,$^) $(LIBS) $(COMMON_LIBS)
link = mkdir -p $(@D) && $(CC) $(LINK_FLAGS) -o $@ $(link_inputs)
link_shared = mkdir -p $(@D) && $(CC) $(LINK_FLAGS) -shared -Wl,-soname,$(@F),--exclude-libs,ALL \
	-Wl,-rpath,'$$ORIGIN' -o $@ $(link_inputs)

.PHONY: all run clean
.DELETE_ON_ERROR:
.SECONDARY:
all:

include $(wildcard */build.mk kernels/*/build.mk)

$(OBJ)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(C_DIALECT) $(PREPROCESS) $(CODEGEN) $(CFLAGS) $(SANITIZE) $(EXTRA_FLAGS) -c -o $@ $<

$(OBJ)/%.o: %.cpp
	@mkdir -p $(@D)
	$(CXX) $(CXX_DIALECT) $(PREPROCESS) $(CODEGEN) $(CXXFLAGS) $(SANITIZE) $(EXTRA_FLAGS) -c -o $@ $<

run:
	@deploy/install-packages.sh build
	@$(MAKE) -s -j$(JOBS) all
	@deploy/demo.sh $(BUILD)

clean:
	rm -rf $(BUILD)

-include $(shell find $(OBJ) -name '*.d' 2>/dev/null)
