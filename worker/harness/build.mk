harness_objects = $(patsubst %,$(OBJ)/worker/harness/%.o,$(1))
# These link whichever toolkit the sandbox mounts, so they carry no path to ours.
HARNESS_TOOLKIT_LIBS := $(TOOLKIT)/lib64/libregister.so

$(OBJ)/worker/harness/% $(BUILD)/tidy/worker/harness/%: PREPROCESS += -isystem kernels/toolkit/include
# In C++, a function of common/ that is named like a struct counts as shadowing it.
$(call harness_objects,tiler): EXTRA_FLAGS += -Wno-shadow

$(OBJ)/libworker.a: $(call harness_objects,status)

all: $(addprefix $(LIB)/libexec/,tiler libreplay.so runner profiler)

$(LIB)/libexec/tiler: LIBS = -lstdc++
$(LIB)/libexec/tiler: $(call harness_objects,tiler status) $(COMMON) $(HARNESS_TOOLKIT_LIBS)
	$(link)

$(LIB)/libexec/libreplay.so: LIBS = -lstdc++
$(LIB)/libexec/libreplay.so: $(call harness_objects,replay) $(HARNESS_TOOLKIT_LIBS)
	$(link_shared)

$(LIB)/libexec/runner: LIBS = $(call libraries,libffi)
$(LIB)/libexec/runner: $(call harness_objects,runner call device_tensor acl status) $(COMMON)
	$(link)

$(LIB)/libexec/profiler: $(call harness_objects,profiler status) $(COMMON)
	$(link)
