# The folder that users' scripts take for a CANN toolkit.
toolkit_objects = $(call objects,$(wildcard kernels/toolkit/$(1)/*.c))
$(OBJ)/kernels/toolkit/%.o: EXTRA_FLAGS += -fvisibility=hidden

TOOLKIT_HEADERS := $(patsubst kernels/toolkit/%,$(TOOLKIT)/%,\
	$(shell find kernels/toolkit/include -type f))
$(TOOLKIT)/include/%: kernels/toolkit/include/%
	install -D -m 644 $< $@

$(TOOLKIT_ROOT)/set_env.sh: kernels/toolkit/environment/set_env.sh
	install -D $< $@
$(TOOLKIT)/bin/setenv.bash: kernels/toolkit/environment/setenv.bash
	install -D $< $@

REGISTER_LIBRARY := $(TOOLKIT)/lib64/libregister.so
$(REGISTER_LIBRARY): $(call toolkit_objects,register) $(COMMON)
	$(link_shared)

# The other names under which projects link these libraries and look for these folders.
REGISTER_ALIASES := tiling_api platform exe_graph graph graph_base rt2_registry ascendalog c_sec
TOOLKIT_LAYOUT := $(OBJ)/kernels/toolkit/layout.ok
$(TOOLKIT_LAYOUT): kernels/toolkit/build.mk
	mkdir -p $(@D) $(TOOLKIT)/lib64 $(TOOLKIT)/opp/vendors
	ln -sfn model $(TOOLKIT_ROOT)/latest
	$(foreach name,$(REGISTER_ALIASES),ln -sf libregister.so $(TOOLKIT)/lib64/lib$(name).so &&) true
	$(foreach folder,runtime acllib $(shell uname -m)-linux,mkdir -p $(TOOLKIT)/$(folder) && \
		ln -sf -t $(TOOLKIT)/$(folder) ../include ../lib64 &&) true
	touch $@

all: $(TOOLKIT_HEADERS) $(TOOLKIT_LAYOUT) $(REGISTER_LIBRARY) \
	$(TOOLKIT_ROOT)/set_env.sh $(TOOLKIT)/bin/setenv.bash
