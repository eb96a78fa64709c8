"""Runs every benchmark, each in a process of its own: `python -m benchmarks`."""

import subprocess
import sys

NAMES = "pages growth draw evening startup live browser importing long_jobs limits backups"

if __name__ == "__main__":
    for name in NAMES.split():
        print(f"\n## {name}\n", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
