all: $(LIB)/libexec/make_cases.py
$(LIB)/libexec/make_cases.py: worker/data/make_cases.py
	install -D -m 644 $< $@
