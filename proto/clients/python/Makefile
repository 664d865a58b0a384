BIN       := .venv/bin
INSTALL   := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile --no-deps --requirement
GENERATED := $(addprefix yaogate/,yao_pb2.py yao_pb2.pyi yao_pb2_grpc.py yao_pb2_grpc.pyi processes.py)

.PHONY: generate generated build lint test

# Mapping the proto's folder to yaogate/ makes the stubs import each other as part of the package.
# Types are named by their path, so that no new built-in renames one; sed drops the root's part of it.
generate: .venv/generators
	$(BIN)/python -m grpc_tools.protoc --proto_path=yaogate=../.. --plugin=$(BIN)/protoc-gen-mypy_grpc \
		--python_out=. --pyi_out=. --grpc_python_out=. --mypy_grpc_out=quiet,only_sync:. yaogate/yao.proto
	$(BIN)/datamodel-codegen --input ../../processes.json --input-file-type jsonschema --output yaogate/processes.py \
		--output-model-type typing.TypedDict --target-python-version 3.11 --naming-strategy parent-prefixed --class-name ROOT \
		--skip-root-model --no-use-closed-typed-dict --formatters builtin --disable-warnings \
		--custom-file-header '# Code generated from proto/processes.json by make generate. DO NOT EDIT.'
	types=$$(sed s/ROOT//g yaogate/processes.py) && printf '%s\n' "$$types" > yaogate/processes.py

generated:
	@echo $(GENERATED)

build: .venv/tools
	$(BIN)/python -c 'import yaogate, yaogate.processes'

lint: .venv/tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# Against the installed package, so that what pip leaves out is missed.
test: .venv/tools
	$(BIN)/pip install --quiet --disable-pip-version-check --no-build-isolation --no-index .
	$(BIN)/python -I tests/test_client.py
	$(BIN)/python -I tests/example.py

.venv/tools: requirements.txt
	python3 -m venv --clear .venv
	$(INSTALL) $<
	touch $@

.venv/generators: requirements-generate.txt .venv/tools
	$(INSTALL) $<
	touch $@
