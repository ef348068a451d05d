# The folder that users' scripts take for a CANN toolkit.
toolkit_objects = $(call objects,$(wildcard kernels/toolkit/$(1)/*.c kernels/toolkit/$(1)/*.cpp))
$(OBJ)/kernels/toolkit/%.o: EXTRA_FLAGS += -fvisibility=hidden
# libregister needs no C++ library, which programs in C would have to load too.
$(OBJ)/kernels/toolkit/register/op_def.o: EXTRA_FLAGS += -fno-exceptions

TOOLKIT_HEADERS := $(patsubst kernels/toolkit/%,$(TOOLKIT)/%,\
	$(shell find kernels/toolkit/include -type f)) \
	$(patsubst kernels/interface/%,$(TOOLKIT)/include/%,$(wildcard kernels/interface/npupool/*))
$(TOOLKIT)/include/%: kernels/interface/%
	install -D -m 644 $< $@
$(TOOLKIT)/include/%: kernels/toolkit/include/%
	install -D -m 644 $< $@

$(TOOLKIT_ROOT)/set_env.sh: kernels/toolkit/environment/set_env.sh
	install -D $< $@
$(TOOLKIT)/bin/setenv.bash: kernels/toolkit/environment/setenv.bash
	install -D $< $@
all: $(TOOLKIT)/bin/atc
$(TOOLKIT)/bin/atc: kernels/toolkit/atc/atc.sh
	install -D $< $@

DESCRIPTION := $(call toolkit_objects,description)
REGISTER_LIBRARY := $(TOOLKIT)/lib64/libregister.so
ACL_LIBRARY := $(TOOLKIT)/lib64/libascendcl.so
ACLNN_LIBRARY := $(TOOLKIT)/lib64/libnnopbase.so
# A tiling function may crash in a process that has not loaded the model.
$(REGISTER_LIBRARY): $(call toolkit_objects,register) $(DESCRIPTION) \
		$(call objects,$(addprefix kernels/model/launch/,host_crash.c frames.c)) $(COMMON)
	$(link_shared)
$(ACL_LIBRARY): $(call toolkit_objects,acl) $(COMMON) $(MODEL_LIBRARY)
	$(link_shared)
$(ACLNN_LIBRARY): $(call toolkit_objects,aclnn) $(DESCRIPTION) $(COMMON) $(ACL_LIBRARY) $(REGISTER_LIBRARY) \
		$(MODEL_LIBRARY)
	$(link_shared)

OP_COMPILER_LIBRARY := $(TOOLKIT)/lib64/libacl_op_compiler.so
$(OP_COMPILER_LIBRARY): $(call toolkit_objects,op_compiler) $(DESCRIPTION) $(COMMON) $(ACLNN_LIBRARY) \
		$(ACL_LIBRARY) $(MODEL_LIBRARY)
	$(link_shared)

MSOPGEN := $(TOOLKIT)/bin/msopgen
BUILDER := $(TOOLKIT)/bin/npu-opbuild
$(MSOPGEN): $(call toolkit_objects,msopgen) $(call toolkit_objects,source) $(COMMON)
	$(link)
$(BUILDER): $(call toolkit_objects,builder) $(call toolkit_objects,source) \
		$(DESCRIPTION) $(COMMON) $(REGISTER_LIBRARY)
	$(link) $(call libraries,libseccomp) -Wl,-rpath,'$$ORIGIN/../lib64'
$(call unit_programs,toolkit): $(call toolkit_objects,source)

all: $(TOOLKIT)/bin/msprof
$(TOOLKIT)/bin/msprof: LIBS = -lcsv
$(TOOLKIT)/bin/msprof: $(call toolkit_objects,msprof) $(call toolkit_objects,source) $(COMMON)
	$(link)

TOOLKIT_TEMPLATES := $(patsubst kernels/toolkit/%,$(TOOLKIT)/share/%,\
	$(shell find kernels/toolkit/scaffold kernels/toolkit/package -type f) \
	kernels/toolkit/missing-overloads.txt)
$(TOOLKIT_TEMPLATES): $(TOOLKIT)/share/%: kernels/toolkit/%
	install -D -m 644 $< $@

include kernels/toolkit/frontend/build.mk

TOOLKIT_PRECOMPILED := $(OBJ)/kernels/toolkit/precompiled.ok
$(TOOLKIT_PRECOMPILED): $(TOOLKIT_HEADERS) kernels/toolkit/builder/compiler.c common/protocol/soc.c \
		$(FRONT_END) | $(BUILDER)
	$(BUILDER) --precompile && touch $@

# The other names under which projects link these libraries and look for these folders.
REGISTER_ALIASES := tiling_api platform exe_graph graph graph_base rt2_registry ascendalog c_sec
ACL_ALIASES := runtime acl_mdl acl_op_executor
ACLNN_ALIASES := opapi
library_aliases = $(foreach name,$(2),ln -sf $(notdir $(1)) $(TOOLKIT)/lib64/lib$(name).so &&) true
TOOLKIT_LAYOUT := $(OBJ)/kernels/toolkit/layout.ok
$(TOOLKIT_LAYOUT): kernels/toolkit/build.mk
	mkdir -p $(@D) $(TOOLKIT)/lib64 $(TOOLKIT)/opp/vendors
	ln -sfn model $(TOOLKIT_ROOT)/latest
	$(call library_aliases,$(REGISTER_LIBRARY),$(REGISTER_ALIASES))
	$(call library_aliases,$(ACL_LIBRARY),$(ACL_ALIASES))
	$(call library_aliases,$(ACLNN_LIBRARY),$(ACLNN_ALIASES))
	$(foreach folder,runtime acllib $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))-linux,mkdir -p $(TOOLKIT)/$(folder) && \
		ln -sf -t $(TOOLKIT)/$(folder) ../include ../lib64 && \
		ln -sfn ../lib64 $(TOOLKIT)/$(folder)/devlib &&) true
	ln -sfn lib64 $(TOOLKIT)/devlib
	touch $@

# The other names under which the operator repositories include headers, as NAME:HEADER.
OPDEV_HEADERS := $(addprefix level0/,concat fill squeeze unsqueeze) \
	$(addprefix aclnn_kernels/,cast common/op_error_check contiguous reshape slice transdata transpose) \
	$(addprefix opdev/,aicpu/aicpu_task common_types data_type_utils format_utils make_op_executor \
		op_def op_dfx op_errno op_executor op_log platform shape_utils tensor_view_utils)
HEADER_ALIASES := exe_graph/runtime/storage_format.h:exe_graph/runtime/tensor.h \
	$(foreach name,soc_spec platform_ascendc,platform/$(name).h:tiling/platform/platform_ascendc.h) \
	$(foreach kind,tiling infer_shape,\
		op_$(kind)_context_builder.h:base/context_builder/op_context_builder.h) \
	$(foreach name,math platform shape,op_common/op_host/util/$(name)_util.h:util/$(name)_util.h) \
	acl/acl_mdl.h:acl/acl.h platform/platform_info.h:platform/platform_infos_def.h \
	register/device_op_impl_registry.h:register/op_impl_registry.h op_common/log/log.h:log/log.h \
	$(foreach name,dump printf,utils/debug/asc_$(name).h:kernel_operator.h) \
	$(foreach name,$(OPDEV_HEADERS),$(name).h:opdev/opdev.h)
# Sources may also include one part of an API, which brings in the whole. Each line of this file
# names a header, and then its parts.
HEADER_PARTS := kernels/toolkit/header-parts.txt
TOOLKIT_ALIASES := $(OBJ)/kernels/toolkit/header-aliases.ok
$(TOOLKIT_ALIASES): kernels/toolkit/build.mk $(HEADER_PARTS)
	for alias in $(HEADER_ALIASES) $$(awk '{ for (i = 2; i <= NF; i++) print $$i ":" $$1 }' $(HEADER_PARTS)); do \
		path=$(TOOLKIT)/include/$${alias%:*}; \
		[ ! -e kernels/toolkit/include/$${alias%:*} ] || continue; \
		[ -d $${path%/*} ] || mkdir -p $${path%/*}; \
		echo "#include <$${alias#*:}>" >$$path || exit; \
	done
	mkdir -p $(@D) && touch $@

all: $(TOOLKIT_HEADERS) $(TOOLKIT_ALIASES) $(TOOLKIT_PRECOMPILED) $(TOOLKIT_TEMPLATES) \
	$(BUILDER) $(TOOLKIT_LAYOUT) $(OP_COMPILER_LIBRARY) $(MSOPGEN) \
	$(TOOLKIT_ROOT)/set_env.sh $(TOOLKIT)/bin/setenv.bash

include kernels/toolkit/direct.mk
