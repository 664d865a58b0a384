MVN := mvn --batch-mode --quiet
TYPES := src/main/kotlin/yaogate/types/Types.kt

.PHONY: generate generated build lint test

generate:
	node ../../../.ci/client-types.mjs kotlin framework=kotlinx package=yaogate.types acronym-style=camel > $(TYPES).tmp
	mv $(TYPES).tmp $(TYPES)

generated:
	@echo $(TYPES)

build: target/built

# Maven would compile Kotlin anew for each target. Folders are listed so that a removed file counts.
target/built: pom.xml ../../yao.proto $(shell find src)
	rm -rf target
	$(MVN) test-compile
	touch $@

lint: build
	$(MVN) ktlint:check

test: build
	$(MVN) surefire:test -Dtest='*IT' -DforkCount=0
