# npu-cc, the Ascend C front end, which is built on clang's libraries.
CLANG_PREFIX ?= /usr/lib/llvm-19
FRONT_END := $(TOOLKIT)/bin/npu-cc
FRONT_END_SOURCES := $(wildcard kernels/toolkit/frontend/*.cpp)
FRONT_END_FLAGS := -isystem $(CLANG_PREFIX)/include -DNPU_CLANG_PREFIX='"$(CLANG_PREFIX)"' -DNDEBUG
all: $(FRONT_END)

# Its time goes into clang. Optimising and describing clang's headers would triple the build's.
$(call objects,$(FRONT_END_SOURCES)): EXTRA_FLAGS += $(FRONT_END_FLAGS) -O1 -g1 -Wno-nonnull
$(FRONT_END_SOURCES:%=$(BUILD)/tidy/%.ok): PREPROCESS += $(FRONT_END_FLAGS)
$(FRONT_END): $(call objects,$(FRONT_END_SOURCES) common/protocol/soc.c)
	mkdir -p $(@D) && $(CXX) $(LINK_FLAGS) -o $@ $^ -L$(CLANG_PREFIX)/lib -lclang-cpp -lLLVM \
		$(COMMON_LIBS)
