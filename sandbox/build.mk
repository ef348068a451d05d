SANDBOX := $(OBJ)/libsandbox.a
SANDBOX_LIBS = $(call libraries,libseccomp)
SANDBOX_INIT := $(LIB)/libexec/sandbox-init

all: $(SANDBOX) $(SANDBOX_INIT)

$(SANDBOX): $(call objects,$(wildcard sandbox/*.c)) | $(SANDBOX_INIT)
	rm -f $@ && $(AR) rcs $@ $^

$(SANDBOX_INIT): $(call objects,sandbox/init/main.c)
	$(link)

# The tests drive the library through this program.
all: $(BUILD)/tests/sandbox-driver
$(BUILD)/tests/sandbox-driver: LIBS = $(SANDBOX_LIBS)
$(BUILD)/tests/sandbox-driver: $(call objects,tests/sandbox/driver.c) $(SANDBOX) $(COMMON)
	$(link)
