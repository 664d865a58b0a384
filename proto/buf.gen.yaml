version: v2
plugins:
  - local: [go, tool, protoc-gen-go]
    out: ../grpc/pb
    opt: paths=source_relative
  - local: [go, tool, protoc-gen-go-grpc]
    out: ../grpc/pb
    opt: paths=source_relative
