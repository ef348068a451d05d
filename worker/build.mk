# The programs that run inside sandboxes have folders and build.mk files of their own.
include $(wildcard worker/programs/*/build.mk)

WORKER := $(OBJ)/libworker.a
WORKER_LIBS = $(call libraries,libarchive libcurl libsodium) -lcsv $(SANDBOX_LIBS)

$(WORKER): $(call objects,$(filter-out worker/main.c worker/programs/%,$(shell find worker -name "*.c")))
	rm -f $@ && $(AR) rcs $@ $^

SCRIPTS := $(LIB)/libexec/build-package.sh
all: $(BIN)/npu-worker $(SCRIPTS)
$(BIN)/npu-worker: LIBS = $(WORKER_LIBS)
$(BIN)/npu-worker: $(OBJ)/worker/main.o $(WORKER) $(SANDBOX) $(COMMON)
	$(link)

$(SCRIPTS): $(LIB)/libexec/%: worker/programs/%
	install -D -m 755 $< $@

RECIPES := $(patsubst worker/programs/%,$(LIB)/libexec/%,$(shell find worker/programs/recipes -type f))
all: $(RECIPES)
$(RECIPES): $(LIB)/libexec/%: worker/programs/%
	install -D -m 755 $< $@

# The known-good kernel that a worker grades before it takes jobs.
all: $(SHARE)/self-test.tar
$(SHARE)/self-test.tar: $(shell find kernels/problems/sinh/solution kernels/self-test -type f)
	mkdir -p $(@D) && tar --create --file $@ -C kernels/self-test op_kernel \
		-C ../problems/sinh/solution op_host

$(call unit_programs,worker): LIBS = $(WORKER_LIBS)
$(call unit_programs,worker): $(WORKER) $(SANDBOX)
