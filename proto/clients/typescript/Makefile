CI_DIR := ../../../.ci
TOOLS  := $(CI_DIR)/node_modules

.PHONY: generate generated build lint test

generate: node_modules | $(TOOLS)
	$(TOOLS)/.bin/buf generate
	types=$$(node $(CI_DIR)/client-types.mjs typescript just-types=true prefer-unions=true acronym-style=original && \
		node index-processes.js) && printf '%s\n' "$$types" > src/gen/processes.ts

generated:
	@echo src/gen/yao_pb.ts src/gen/processes.ts

build: node_modules
	node_modules/.bin/tsc

lint: build | $(TOOLS)
	$(TOOLS)/.bin/oxlint --deny-warnings

test: build
	node --test-reporter=spec dist/test/client.test.js
	node dist/test/example.js

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@

$(TOOLS):
	cd $(CI_DIR) && npm ci
