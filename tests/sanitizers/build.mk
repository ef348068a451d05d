.PHONY: test-sanitized test-threads sanitized sanitized-prefix sanitizer-probe

sanitized: all
	@$(MAKE) $(SANITIZED_BUILD) sanitized-prefix

test-sanitized:
	@deploy/install-packages.sh build test
	@$(MAKE) -s -j$(JOBS) sanitized
	@NPUPOOL_BUILD=$(abspath $(BUILD))/sanitized $(pytest) $(or $(TESTS),tests/e2e tests/uploads)

RACING_MODEL = $(MODEL_LIBRARY:$(BUILD)/%=$(BUILD)/racing/%)
test-threads:
	@deploy/install-packages.sh build test
	@$(MAKE) -s -j$(JOBS) all
	@$(MAKE) -s -j$(JOBS) BUILD=$(BUILD)/racing CFLAGS='-O1 -g' SANITIZE=-fsanitize=thread $(RACING_MODEL)
	@NPUPOOL_BUILD=$(abspath $(BUILD)) TSAN_OPTIONS=log_path=$(abspath $(BUILD))/reports/$$$$/report \
		LD_PRELOAD="$$($(CC) -print-file-name=libtsan.so) $(abspath $(RACING_MODEL))" \
		exec $(PYTHON) -m pytest -q tests/model/test_threads.py $(TESTS)

$(OBJ)/tests/sanitizers/% $(BUILD)/tidy/tests/sanitizers/%: \
	PREPROCESS += -DREPORTS_FOLDER='"$(abspath $(BUILD))/reports"'

# The sanitized build is a second prefix. What is not listed here comes from the plain one.
ifdef PLAIN_BUILD
SANITIZED_PROGRAMS := $(addprefix $(BIN)/,npud npu-worker npuctl) $(LIB)/libexec/unpack
FAULTY := $(BIN)/faulty

$(SANITIZED_PROGRAMS) $(FAULTY): $(OBJ)/tests/sanitizers/reports.o
$(BIN)/npu-worker $(FAULTY): $(OBJ)/tests/sanitizers/sandbox_reports.o
$(BIN)/npu-worker $(FAULTY): private LINK_FLAGS += -Wl,--wrap=sandbox_run

sanitized-prefix: $(SANITIZED_PROGRAMS)
	cp -a --remove-destination -t $(LIB)/libexec \
		$(filter-out $(addprefix %/,$(notdir $^)),$(wildcard $(PLAIN_BUILD)/lib/npupool/libexec/*))
	ln -sf -t $(LIB) $(PLAIN_BUILD)/lib/npupool/ascend-toolkit
	ln -sf -t $(BUILD) $(PLAIN_BUILD)/share

sanitizer-probe: $(FAULTY)
$(FAULTY): private LIBS = $(SANDBOX_LIBS)
$(FAULTY): $(OBJ)/tests/sanitizers/faulty.o $(SANDBOX) $(COMMON)
	$(link)
endif
