# Slurm, Kubernetes and monitoring, and their checks, which are too slow for `make test`.
.PHONY: test-slurm test-kubernetes data-fixture

SHIPPED_FOR_CLUSTERS := deploy/slurm/worker.sh $(wildcard deploy/monitoring/*)
all: $(BIN)/npupool-slurm $(SHIPPED_FOR_CLUSTERS:deploy/%=$(SHARE)/%)

$(BIN)/npupool-slurm: deploy/slurm/launcher.sh
	install -D $< $@

$(SHIPPED_FOR_CLUSTERS:deploy/%=$(SHARE)/%): $(SHARE)/%: deploy/%
	install -D -m 644 $< $@

test-slurm: all
	@deploy/install-packages.sh test slurm
	NPUPOOL_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest -q tests/cluster/check_slurm.py $(TESTS)

test-kubernetes: all
	@deploy/install-packages.sh test
	NPUPOOL_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest -q tests/cluster/check_kubernetes.py $(TESTS)

data-fixture: all
	NPUPOOL_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) -m formats.make_fixture
