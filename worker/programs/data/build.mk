DATA_SCRIPTS := $(addprefix $(LIB)/libexec/,make_cases.py serve_cases.py)
all: $(DATA_SCRIPTS)
$(DATA_SCRIPTS): $(LIB)/libexec/%: worker/programs/data/%
	install -D -m 644 $< $@
