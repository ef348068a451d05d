all: $(LIB)/libexec/unpack
$(LIB)/libexec/unpack: LIBS = $(call libraries,libarchive)
$(LIB)/libexec/unpack: $(call objects,$(wildcard worker/programs/unpack/*.c) worker/source/code.c worker/source/sources.c) \
		$(COMMON)
	$(link)
