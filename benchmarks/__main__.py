"""Runs every benchmark, each in a process of its own: `python -m benchmarks`."""

import subprocess
import sys

for name in ("pages", "draw", "evening", "startup", "live", "browser", "importing", "long_jobs", "limits", "backups"):
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
