version: v2
plugins:
  - protoc_builtin: python
    protoc_path: .venv/bin/python-grpc-tools-protoc
    out: .
  - protoc_builtin: pyi
    protoc_path: .venv/bin/python-grpc-tools-protoc
    out: .
  - local: gateway/web/node_modules/.bin/protoc-gen-es
    out: gateway/web/src/gen
    opt: target=ts
    exclude_types:
      - classmesh.bus.v1
