.PHONY: fuzz fuzz-targets

fuzz:
	@deploy/install-packages.sh build test fuzz
	@$(MAKE) -s -j$(JOBS) BUILD=$(BUILD)/fuzz CC=clang-19 WARNINGS=-w CFLAGS='-O1 -g' FUZZ_DRIVER= \
		SANITIZE='-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all' fuzz-targets
	@NPUPOOL_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) -m fuzz $(FUZZ)

FUZZ_DRIVER := $(OBJ)/tests/fuzz/replay.o
fuzz_programs = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/$(1)/*.c))
fuzz-targets: $(call fuzz_programs,*)

$(call fuzz_programs,*): $(BUILD)/%: $(OBJ)/%.o $(OBJ)/tests/fuzz/fuzz.o $(FUZZ_DRIVER) $(COMMON)
	$(link)

# A target takes what it needs from an archive of its folder's sources.
FUZZ_SOURCES_server := $(shell find server -name '*.c')
FUZZ_SOURCES_client := $(wildcard client/pool/*.c)
FUZZ_SOURCES_worker := $(shell find worker -name '*.c' -not -path 'worker/programs/*')
FUZZ_SOURCES_unpack := $(wildcard worker/programs/unpack/*.c worker/programs/inspect/*.c worker/source/*.c) \
	sandbox/tree.c
FUZZ_SOURCES_toolkit := $(wildcard $(addprefix kernels/toolkit/,source/*.c msopgen/*.c \
	builder/kernel_sources.c compiler/*.c))
FUZZ_FOLDERS := server client worker unpack toolkit

$(foreach folder,$(FUZZ_FOLDERS),\
	$(eval $(call fuzz_programs,$(folder)): $(OBJ)/tests/fuzz/$(folder).a)\
	$(eval $(OBJ)/tests/fuzz/$(folder).a: $(call objects,$(filter-out %/main.c,$(FUZZ_SOURCES_$(folder))))))
$(FUZZ_FOLDERS:%=$(OBJ)/tests/fuzz/%.a):
	mkdir -p $(@D) && rm -f $@ && $(AR) rcs $@ $^

$(call fuzz_programs,*): private LIBS = $(COMMON) -lcsv $(call libraries,libarchive libcurl libsodium \
	libmicrohttpd libuv sqlite3 inih gio-2.0)
