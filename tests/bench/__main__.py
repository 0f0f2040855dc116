"""Runs the benchmarks named, or all of them, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

known = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(known)}")
for name in sys.argv[1:] or known:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.bench.bench_{name}"]).returncode:
        sys.exit(f"the {name} benchmark failed")
