# The types that the page is checked against. `buf generate` runs in this folder.
version: v2
clean: true
inputs:
  - directory: ..
plugins:
  - local: node_modules/.bin/protoc-gen-es
    out: build
    opt: [target=dts, json_types=true, import_extension=js]
