harness_objects = $(patsubst %,$(OBJ)/worker/programs/harness/%.o,$(1))
# These link whichever toolkit the sandbox mounts, so they carry no path to ours.
HARNESS_TOOLKIT_LIBS := $(TOOLKIT)/lib64/libregister.so

$(OBJ)/worker/programs/harness/% $(BUILD)/tidy/worker/programs/harness/%: PREPROCESS += -isystem kernels/toolkit/include

$(OBJ)/libworker.a: $(call harness_objects,status)

# A worker compiles these again for each toolkit of the vendor's, with compile.sh.
HARNESS_SOURCES := $(addprefix harness/sources/worker/programs/harness/,\
	tiling_call.cpp tiling_call.h replay.cpp record.h exit_status.h)

all: $(addprefix $(LIB)/libexec/,tiler libreplay.so runner profiler probe harness/compile.sh $(HARNESS_SOURCES))

$(LIB)/libexec/harness/sources/%: %
	install -D -m 644 $< $@
$(LIB)/libexec/harness/compile.sh: worker/programs/harness/compile.sh
	install -D -m 755 $< $@

$(LIB)/libexec/tiler: private LIBS = -Wl,-rpath,'$$ORIGIN',-rpath-link,$(TOOLKIT)/lib64
$(LIB)/libexec/tiler: $(call harness_objects,tiler status) $(COMMON) $(LIB)/libexec/libtiling_call.so
	$(link)

$(LIB)/libexec/libtiling_call.so $(LIB)/libexec/libreplay.so: private LIBS = -lstdc++
$(LIB)/libexec/libtiling_call.so $(LIB)/libexec/libreplay.so: \
		$(LIB)/libexec/lib%.so: $(OBJ)/worker/programs/harness/%.o $(HARNESS_TOOLKIT_LIBS)
	$(link_shared)

$(LIB)/libexec/probe: $(call harness_objects,probe acl status) $(COMMON)
	$(link)

$(LIB)/libexec/runner: LIBS = $(call libraries,libffi)
$(LIB)/libexec/runner: $(call harness_objects,runner call device_tensor acl status) $(COMMON)
	$(link)

$(LIB)/libexec/profiler: $(call harness_objects,profiler status) $(COMMON)
	$(link)
