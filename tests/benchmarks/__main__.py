"""Runs every benchmark, or those named, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
chosen = sys.argv[1:] or known
if unknown := set(chosen) - set(known):
    sys.exit(f"No benchmark is called {', '.join(sorted(unknown))}. There are: {', '.join(known)}.")

failed = []
for name in chosen:
    print(f"\n== {name}", flush=True)
    if subprocess.run(
        [sys.executable, "-c", f"from tests.benchmarks.bench_{name} import main; main()"]
    ).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
