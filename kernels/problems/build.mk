PROBLEM_FILES := $(shell find kernels/problems -mindepth 2 -type f -not -path '*/__pycache__/*')

all: $(patsubst kernels/%,$(SHARE)/%,$(PROBLEM_FILES))
$(SHARE)/problems/%: kernels/problems/%
	install -D -m 644 $< $@
