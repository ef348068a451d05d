INSPECTOR := $(call objects,$(wildcard worker/programs/inspect/*.c))

all: $(LIB)/libexec/unpack
$(LIB)/libexec/unpack: LIBS = $(call libraries,libarchive)
$(LIB)/libexec/unpack: $(call objects,$(wildcard worker/programs/unpack/*.c worker/source/*.c)) $(INSPECTOR) $(COMMON)
	$(link)

$(call unit_programs,worker): $(INSPECTOR)
