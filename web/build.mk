.PHONY: web web-types lint-web format-web

WEB := $(SHARE)/web
WEB_SOURCES := $(shell find web/src)
WEB_PACKAGES := web/node_modules/.package-lock.json
WEB_TOOL := cd web && node_modules/.bin/

all: web
web: $(OBJ)/web.stamp

$(WEB_PACKAGES): web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

# A page that is open keeps the names of the assets that it started with, so each name holds a hash.
$(OBJ)/web.stamp: $(WEB_SOURCES) $(WEB_PACKAGES) web/tsconfig.json
	rm -rf $(WEB)
	$(WEB_TOOL)esbuild src/main.tsx --bundle --splitting --format=esm --minify --charset=utf8 \
		--target=es2022,chrome103,firefox113,safari16.4 --entry-names='[name]-[hash]' \
		--log-level=warning --outdir=$(abspath $(WEB))
	gzip --keep --no-name --best $(WEB)/*
	mkdir -p $(@D) && touch $@

# The file is committed, since a build for another processor cannot run its npud.
web-types: $(BIN)/npud
	NPUPOOL_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) -m support.web_types

lint-sources: lint-web
lint-web: $(WEB_PACKAGES)
	$(WEB_TOOL)tsc
	$(WEB_TOOL)eslint --max-warnings=0 .
	$(WEB_TOOL)prettier --log-level=warn --check .

format: format-web
format-web: $(WEB_PACKAGES)
	$(WEB_TOOL)prettier --log-level=warn --write .
