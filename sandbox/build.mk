SANDBOX := $(OBJ)/libsandbox.a
SANDBOX_LIBS = $(call libraries,libseccomp)
SANDBOX_INIT := $(LIB)/libexec/sandbox-init

all: $(SANDBOX) $(SANDBOX_INIT)

$(SANDBOX): $(call objects,$(wildcard sandbox/*.c) sandbox/init/protocol.c) | $(SANDBOX_INIT)
	rm -f $@ && $(AR) rcs $@ $^

# Every sandbox starts it, so it loads no library, not even a sanitizer's.
$(SANDBOX_INIT) $(OBJ)/sandbox/init/%.o: override SANITIZE :=
$(SANDBOX_INIT): $(call objects,$(wildcard sandbox/init/*.c))
	mkdir -p $(@D) && $(CC) $(LINK_FLAGS) -static-pie -o $@ $^

# The tests drive the library through this program.
all: $(BUILD)/tests/sandbox-driver
$(BUILD)/tests/sandbox-driver: LIBS = $(SANDBOX_LIBS)
$(BUILD)/tests/sandbox-driver: $(call objects,tests/sandbox/driver.c) $(SANDBOX) $(COMMON)
	$(link)
