MODEL_LIBRARY := $(TOOLKIT)/lib64/libnpumodel.so
MODEL_OBJECTS := $(call objects,$(wildcard kernels/model/*/*.c))

all: $(MODEL_LIBRARY)

$(MODEL_OBJECTS): EXTRA_FLAGS := -fvisibility=hidden -fno-semantic-interposition -fno-math-errno \
	-fno-trapping-math -fvect-cost-model=dynamic -ftree-vectorize

# Every instruction passes through dozens of small functions in these files.
$(call objects,$(wildcard $(addprefix kernels/model/,machine/*.c launch/*.c check/*.c time/*.c \
		threads/*.c execute/execute.c api/scalar.c api/reach.c))): \
	EXTRA_FLAGS += -flto=auto --param=max-inline-insns-auto=80

$(MODEL_LIBRARY): $(MODEL_OBJECTS) $(COMMON)
	$(link_shared)

$(call unit_programs,model): $(MODEL_OBJECTS)

all: $(TOOLKIT)/share/unsupported-api.txt
$(TOOLKIT)/share/unsupported-api.txt: kernels/model/unsupported-api.txt
	install -D -m 644 $< $@

# The model without checks or timing, for `make bench`. It lies outside the toolkit that jobs see.
$(BUILD)/bench/libnpumodel.so: \
		$(filter-out $(OBJ)/kernels/model/check/% $(OBJ)/kernels/model/time/%,$(MODEL_OBJECTS)) \
		$(OBJ)/tests/bench/bare_model.o $(COMMON)
	$(link_shared) -Wl,-z,defs
$(OBJ)/tests/bench/bare_model.o: EXTRA_FLAGS := -fvisibility=hidden -flto=auto
