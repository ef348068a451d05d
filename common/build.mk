$(COMMON): $(call objects,$(wildcard common/*.c common/*/*.c))
	rm -f $@ && $(AR) rcs $@ $^
