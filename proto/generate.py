"""Writes the Python stubs in tienlen/v1/. With --check, fails if the committed ones differ."""

import argparse
import sys
import tempfile
from importlib import metadata, resources
from pathlib import Path

from grpc_tools import protoc

# Stubs refuse a grpcio or a protobuf older than their generator, so this sets the declared floors.
GENERATOR = "1.74.0"

PROTO = Path(__file__).resolve().parent
STUBS = PROTO.parent / "tienlen" / "v1"


def generate() -> dict[str, str]:
    """The text of each stub, by file name."""
    sources = sorted(path.relative_to(PROTO).as_posix() for path in PROTO.rglob("*.proto"))
    include = ["protoc", f"-I{PROTO}", f"-I{resources.files('grpc_tools') / '_proto'}"]
    services = [source for source in sources if source.endswith("_service.proto")]
    with tempfile.TemporaryDirectory() as out:
        messages = [f"--python_out={out}", f"--pyi_out={out}", *sources]
        for arguments in (messages, [f"--grpc_python_out={out}", *services]):
            if protoc.main(include + arguments):
                sys.exit("protoc failed")
        return stubs_in(Path(out, "tienlen", "v1"))


def stubs_in(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*_pb2*")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    check = parser.parse_args().check
    if (found := metadata.version("grpcio-tools")) != GENERATOR:
        sys.exit(f"the stubs are made with grpcio-tools {GENERATOR}, and this is {found}")
    fresh, old = generate(), stubs_in(STUBS)
    stale = sorted(name for name in fresh | old if fresh.get(name) != old.get(name))
    if check and stale:
        sys.exit(f"these stubs do not match the proto; run `make proto`: {', '.join(stale)}")
    for name in stale:
        if name in fresh:
            (STUBS / name).write_text(fresh[name], encoding="utf-8", newline="\n")
        else:
            (STUBS / name).unlink()


if __name__ == "__main__":
    main()
