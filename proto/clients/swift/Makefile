# generate needs only Go and Node. The rest need Swift 6.
STUBS := Sources/Yaogate/Yao.swift
TYPES := Sources/YaogateTypes/Types.swift

.PHONY: generate generated build lint test

generate:
	../../../.ci/node_modules/.bin/buf generate ../.. --path ../../yao.proto
	node ../../../.ci/client-types.mjs swift access-level=public initializers=false sendable=true > $(TYPES).tmp
	sed -E -f types.sed $(TYPES).tmp > $(TYPES) && rm $(TYPES).tmp

generated:
	@echo $(STUBS) $(TYPES)

build:
	swift build -debug-info-format none

lint:
	swift format lint --strict Package.swift $(filter-out $(STUBS) $(TYPES),$(wildcard Sources/*/*.swift Tests/*/*.swift))

test:
	swift test -debug-info-format none
