version: v2
plugins:
  - local: [go, run, ../../protoc-gen-swift-connect]
    out: Sources/Yaogate
