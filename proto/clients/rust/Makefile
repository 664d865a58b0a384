# Clippy compiles this crate in every target, so that all three share one build.
# `cargo clippy` would go through each dependency a second time.
CARGO := RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings cargo

.PHONY: generate generated build lint test

# Without Debug, as some types hold tokens. quicktype has no option for Default,
# so awk adds it to each struct that has no required field.
generate:
	types=$$(node ../../../.ci/client-types.mjs rust density=dense derive-debug=false skip-serializing-none=true) && \
	printf '%s\n' "$$types" | awk -v RS= '/pub struct/ { s = $$0; if (gsub(/\n    pub /, "&", s) == gsub(/\n    pub [^ ]*: Option</, "&", s)) sub(/derive\(/, "&Default, ") } { print (NR > 1 ? "\n" : "") $$0 }' > src/types.rs

generated:
	@echo src/types.rs

build:
	$(CARGO) build --locked --lib --examples --test vectors

lint: build
	cargo fmt --check

test:
	$(CARGO) test --locked --test vectors
	$(CARGO) run --locked --example hello
