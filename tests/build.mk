.PHONY: test unit-programs lint lint-sources format docs bench soak

# tests/unit/FOLDER/NAME_test.c is one cmocka program. A folder that needs more than common/ adds
# prerequisites and LIBS for $(call unit_programs,FOLDER) in its own build.mk.
$(BUILD)/tests/unit/%: $(OBJ)/tests/unit/%.o $(COMMON)
	mkdir -p $(@D) && $(CC) $(LINK_FLAGS) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(COMMON) \
		$(LIBS) $(COMMON_LIBS) -lcmocka

unit-programs: $(call unit_programs,*)

SANITIZED_BUILD = BUILD=$(BUILD)/sanitized PLAIN_BUILD=$(abspath $(BUILD)) CFLAGS='-O1 -g' \
	SANITIZE='-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer'
pytest = $(PYTHON) -m pytest -q -n $(JOBS)

test:
	@deploy/install-packages.sh build test
	@$(MAKE) -s -j$(JOBS) all $(BUILD)/bench/libnpumodel.so
	@$(MAKE) -s -j$(JOBS) $(SANITIZED_BUILD) unit-programs sanitizer-probe fuzz-targets
	@NPUPOOL_BUILD=$(abspath $(BUILD)) $(pytest) $(TESTS)

include $(wildcard tests/*/build.mk)

bench:
	@deploy/install-packages.sh build test bench slurm
	@$(MAKE) -s -j$(JOBS) all $(BUILD)/bench/libnpumodel.so
	@NPUPOOL_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) -m bench $(ROWS)

soak:
	@deploy/install-packages.sh build test
	@$(MAKE) -s -j$(JOBS) all
	@NPUPOOL_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) -m soak $(SOAK)

sources = $(shell find . \( -path ./build -o -name node_modules -o -name .git \) -prune \
	-o -type f \( $(1) \) -printf '%P\n')
C_SOURCES = $(call sources,-name '*.c' -o -name '*.h' -o -name '*.cpp' -o -name '*.asc')
# Operator projects compile only inside a toolkit build, which the end-to-end tests give them.
TIDY_SOURCES = $(filter-out kernels/problems/% kernels/self-test/% tests/projects/%,$(filter %.c %.cpp,$(C_SOURCES)))
SHELL_SOURCES = $(call sources,-name '*.sh' -o -name '*.bash') .ci/run
PYTHON_SOURCES = $(call sources,-name '*.py')

lint:
	@deploy/install-packages.sh build lint
	@$(MAKE) -s -k -j$(JOBS) lint-sources

lint-sources: $(patsubst %,$(BUILD)/tidy/%.ok,$(TIDY_SOURCES))
	$(PYTHON) tests/lint/structure.py
	clang-format --dry-run --Werror $(C_SOURCES)
	shellcheck $(SHELL_SOURCES)
	$(PYTHON) -m flake8 $(PYTHON_SOURCES)
	$(foreach file,$(filter-out tests/%,$(PYTHON_SOURCES)),$(PYTHON) -m mypy --no-error-summary $(file) &&) true

# The object stands for the source and every header that it includes.
tidy = mkdir -p $(@D) && { clang-tidy --quiet $< -- $(1) $(PREPROCESS) >$@.log 2>&1 \
	|| { cat $@.log; false; }; } && touch $@
$(BUILD)/tidy/%.c.ok: %.c $(OBJ)/%.o .clang-tidy
	$(call tidy,$(C_DIALECT))
$(BUILD)/tidy/%.cpp.ok: %.cpp $(OBJ)/%.o .clang-tidy
	$(call tidy,$(CXX_DIALECT))

docs: all
	PYTHONPATH=tests $(PYTHON) -m support.api_page
	PYTHONPATH=tests $(PYTHON) -m support.constraints_page
	NPUPOOL_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) -m support.reference_pages

format:
	clang-format -i $(C_SOURCES)
