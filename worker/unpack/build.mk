all: $(LIB)/libexec/unpack
$(LIB)/libexec/unpack: LIBS = $(call libraries,libarchive)
$(LIB)/libexec/unpack: $(call objects,$(wildcard worker/unpack/*.c) worker/code.c worker/sources.c) \
		$(COMMON)
	$(link)
