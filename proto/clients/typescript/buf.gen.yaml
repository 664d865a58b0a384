version: v2
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: src/gen
    opt: target=ts
inputs:
  - proto_file: ../../yao.proto
