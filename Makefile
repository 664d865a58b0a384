# build, test and fuzz need only Go. The rest also need Node, and for the clients Python,
# Rust and Maven. They install their pinned tools inside the checkout on first use.

TESTFLAGS  ?=
BENCHFLAGS ?=
SOAKFLAGS  ?=
FUZZTIME   ?= 10s

NPM_BIN := $(CURDIR)/.ci/node_modules/.bin
# Files that git tracks, or would track.
files = $(wildcard $(shell git ls-files --cached --others --exclude-standard $(1)))

.PHONY: build dist check-install test test-live fuzz bench soak npm-packages lint lint-go lint-js lint-shell lint-clients
.PHONY: generate generate-grpc generate-typings generate-clients baseline check-proto check-schema check-generated check-clients check-swift

build:
	CGO_ENABLED=0 go build -o yaogate .

# Archives and their checksums, in dist/. For example: make dist VERSION=v1.0.0 PLATFORMS=linux/amd64
dist:
	deploy/dist.sh

check-install:
	deploy/check-install.sh

# For example: make test TESTFLAGS=-race
test:
	go test $(TESTFLAGS) ./...

# Talks to a real model. It needs Node, Python, and micromamba or llama-server, and
# downloads about 500 MB into .tools on first use.
test-live: interop/node_modules .tools/bin/llama-server .tools/smollm2.gguf
	PATH="$(CURDIR)/.tools/bin:$$PATH" YAOGATE_TEST_GGUF="$(CURDIR)/.tools/smollm2.gguf" \
		go test -count=1 -v -run TestLiveModel ./interop

.tools/smollm2.gguf: interop/fetch-model.py
	python3 -m venv .tools/gguf
	.tools/gguf/bin/pip install --quiet --only-binary :all: gguf==0.19.0 huggingface_hub==2.8.0
	.tools/gguf/bin/python $< $@

lint: lint-go lint-js lint-shell lint-clients

lint-go: .tools/bin/golangci-lint
	.tools/bin/golangci-lint run

lint-clients:
	$(call each_client,$(CLIENTS),lint)

# The starter app has its types only after yaogate init, and a test checks it then.
TSCONFIGS = $(filter-out internal/cli/starter/%,$(call files,'*tsconfig.json'))

lint-js: npm-packages
	$(NPM_BIN)/oxlint --deny-warnings
	for config in $(TSCONFIGS); do $(NPM_BIN)/tsc --noEmit --project $$config || exit; done

lint-shell: .tools/bin/shellcheck
	.tools/bin/shellcheck .ci/run .ci/install-tool $(call files,'*.sh')

# Each folder of proto/clients has a Makefile. Swift's needs no compiler to generate.
ALL_CLIENTS := $(patsubst proto/clients/%/Makefile,%,$(wildcard proto/clients/*/Makefile))
CLIENTS     ?= $(filter-out swift,$(ALL_CLIENTS))
each_client = printf '%s\n' $(1) | xargs -P 3 -I % $(MAKE) --no-print-directory -C proto/clients/% $(2)

GENERATE   := generate
GENERATED = grpc/pb internal/typings/globals.d.ts docs/processes.md docs/limits.md proto/processes.json $(wildcard examples/*/yaogate.d.ts) \
	$(foreach client,$(ALL_CLIENTS),$(addprefix proto/clients/$(client)/,$(call generated_in,proto/clients/$(client))))
generated_in = $(or $(shell MAKEFLAGS= make -s --no-print-directory -C $(1) generated),$(error $(1) lists no generated files))

generate: generate-grpc generate-typings generate-clients

generate-grpc: .ci/node_modules
	cd proto && $(NPM_BIN)/buf generate

generate-typings: generate-grpc
	globals=$$(internal/typings/globals.sh $(NPM_BIN)/tsc) && printf '%s\n' "$$globals" > internal/typings/globals.d.ts
	go test ./internal/typings ./docs -count=1 -run TestGeneratedFilesAreFresh -update

generate-clients: generate-typings
	$(call each_client,$(ALL_CLIENTS),generate)

# The schema is valid and breaks nothing; generating changes nothing; the stubs compile.
check-proto: check-schema check-generated
	go build ./grpc/...
	$(call each_client,$(CLIENTS),build)

check-schema: .ci/node_modules
	cd proto && $(NPM_BIN)/buf lint && $(NPM_BIN)/buf breaking --against baseline/yao.json
	go test ./proto -run TestProcessesKeepTheirBaseline

# For a release: what the contract has now must then be kept.
baseline: check-schema
	cd proto && $(NPM_BIN)/buf build --exclude-source-info --output baseline/yao.json && cp processes.json baseline/

empty :=
comma := ,

# Runs the test vectors. For example: make check-clients CLIENTS="python rust"
check-clients:
	go test ./proto/clients -count=1 -v -timeout=20m -clients $(subst $(empty) $(empty),$(comma),$(strip $(CLIENTS)))

check-swift:
	@command -v swift >/dev/null || { echo "swift is not on PATH: install Swift 6"; exit 1; }
	$(MAKE) --no-print-directory lint-clients check-clients CLIENTS=swift

# Compares with the files as they were, not with git, so uncommitted work passes too.
check-generated:
	@before=$$(mktemp -d) && trap 'rm -r "$$before"' EXIT && tar -cf - $(GENERATED) | tar -xf - -C "$$before" && \
	$(MAKE) --no-print-directory $(GENERATE) && for path in $(GENERATED); do \
		diff -r "$$before/$$path" $$path || { echo "$$path was stale: commit what make generate wrote"; exit 1; }; \
	done

# Go fuzzes one target at a time.
fuzz:
	@targets=$$(go test -list '^Fuzz' ./...) || { echo "$$targets"; exit 1; }; \
	echo "$$targets" | awk '/^Fuzz/ { names[n++] = $$1 } /^ok/ { for (i = 0; i < n; i++) print $$2, names[i]; n = 0 }' | \
	while read -r package name; do \
		echo "$$package $$name"; \
		go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) $$package || exit; \
	done

# Rewrites the figures in docs/performance.md. With flags it only prints: make bench BENCHFLAGS='-suite calls'
bench: build bench/node_modules
	go run ./bench $(or $(BENCHFLAGS),-page docs/performance.md)

# It needs Linux, Chromium and bubblewrap. For example: make soak SOAKFLAGS='-duration 30s'
soak: build
	go run ./bench/soak $(SOAKFLAGS)

npm-packages: $(patsubst %/package-lock.json,%/node_modules,$(call files,'*/package-lock.json'))

%/node_modules: %/package-lock.json
	cd $* && npm ci
	touch $@

interop/.venv: interop/requirements.txt
	python3 -m venv --clear $@
	$@/bin/pip install --quiet --disable-pip-version-check --requirement $<
	touch $@

.tools/bin/%: .ci/install-tool
	.ci/install-tool $*

# The models suite of bench asks for this. Keep the version exact: some releases on PyPI were tampered with.
.tools/bin/litellm:
	python3 -m venv .tools/litellm
	.tools/litellm/bin/pip install --quiet --only-binary :all: 'litellm[proxy]==1.106.12'
	mkdir -p $(@D) && ln -sf ../litellm/bin/litellm $@
