version: v2
plugins:
  - local: protoc-gen-es
    out: build/generated
    opt: [target=ts, import_extension=js]
