"""How soon a record past each limit is refused, under a cap on memory: `python -m benchmarks.limits`."""

import json
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from tournament.limits import MAX_FILE_BYTES, MEGABYTE

CAP = 512 * MEGABYTE


def record(*, players: int = 2, games: int = 1, rounds: int = 0) -> bytes:
    document = {
        "format": 1,
        "event": "Zima",
        "rules": {"rounds": min(max(rounds, 1), 21)},
        "players": [{"number": number + 1} for number in range(players)],
        "games": [{"name": str(number), "players": [], "rounds": [{}] * rounds} for number in range(games)],
    }
    return json.dumps(document, separators=(",", ":")).encode()


def main() -> None:
    inputs = {
        "5,001 people": record(players=5001),
        "1,000,000 people": record(players=1_000_000),
        "21 games": record(games=21),
        "21 rounds": record(rounds=21),
        "6,000,000 empty rounds": record(rounds=6_000_000),
        "A file of 200 MB": record().ljust(10 * MAX_FILE_BYTES),
    }
    print(f"| `turniej score`, capped at {CAP // MEGABYTE} MB | Refused in | Message |\n|---|---|---|")
    with TemporaryDirectory() as folder:
        for name, content in inputs.items():
            Path(folder, "record.json").write_bytes(content)
            begun = perf_counter()
            done = subprocess.run(
                [sys.executable, "-c", "from tournament.cli import main; main()", "score", "record.json"],
                cwd=folder,
                capture_output=True,
                text=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
            )
            if done.returncode != 1 or "Traceback" in done.stderr:
                raise SystemExit(f"{name} was not refused plainly: {done.stderr}")
            print(f"| {name} | {perf_counter() - begun:.2f} s | {done.stderr.partition('record.json: ')[2].strip()} |")


if __name__ == "__main__":
    main()
