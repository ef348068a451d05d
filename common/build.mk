$(COMMON): $(call objects,$(wildcard common/*.c))
	rm -f $@ && $(AR) rcs $@ $^
