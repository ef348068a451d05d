# What direct-call and .asc projects need of the toolkit.
DEVICE_COMPILER := $(TOOLKIT)/bin/bisheng
$(DEVICE_COMPILER): $(call toolkit_objects,compiler) \
		$(call objects,$(addprefix kernels/toolkit/builder/,command.c runner.c)) $(COMMON)
	$(link)
$(TOOLKIT)/bin/npu-smi: $(call toolkit_objects,smi) \
		$(call objects,kernels/toolkit/compiler/socs.c) $(COMMON)
	$(link)

DIRECT_FILES := $(patsubst kernels/toolkit/%,$(TOOLKIT)/share/%,\
	$(shell find kernels/toolkit/cmake -type f))
$(DIRECT_FILES): $(TOOLKIT)/share/%: kernels/toolkit/%
	install -D -m 644 $< $@

# The places where projects look, as PATH:TARGET, and the libraries that they link for a card.
DIRECT_LINKS := bin/ccec:bin/bisheng tools/tikicpulib/lib/cmake:share/cmake/tikicpulib \
	$(foreach folder,compiler tools,$(folder)/tikcpp/ascendc_kernel_cmake:share/cmake/ascendc) \
	$(foreach folder,compiler tools,$(folder)/ccec_compiler/bin:bin) \
	$(foreach name,acl_rt ascendc_runtime ascend_dump ascend_hal error_manager mmpa msprofiler \
		pem_davinci profapi runtime_camodel unified_dlog,lib64/lib$(name).so:lib64/libascendcl.so)
DIRECT_LAYOUT := $(OBJ)/kernels/toolkit/direct-layout.ok
$(DIRECT_LAYOUT): kernels/toolkit/direct.mk
	for link in $(DIRECT_LINKS); do \
		path=$(TOOLKIT)/$${link%:*}; \
		mkdir -p $${path%/*} && rm -f $$path && ln -sr $(TOOLKIT)/$${link#*:} $$path || exit; \
	done
	mkdir -p $(@D) && touch $@

all: $(DEVICE_COMPILER) $(TOOLKIT)/bin/npu-smi $(DIRECT_FILES) $(DIRECT_LAYOUT)
