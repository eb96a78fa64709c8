"""From `turniej serve` to the first page, on an existing folder: `python -m benchmarks.startup`."""

import time
from contextlib import closing, suppress
from http.client import HTTPConnection

from benchmarks.scratch import spread
from benchmarks.served import HOST, SLUG, evening_in_a_folder, started

PLAYERS, RUNS = 200, 7


def seconds_to_first_page() -> float:
    begun = time.perf_counter()
    with started() as (server, port):
        while server.poll() is None:
            with suppress(ConnectionRefusedError), closing(HTTPConnection(HOST, port, timeout=30)) as connection:
                connection.request("GET", f"/e/{SLUG}/")
                if (status := connection.getresponse().status) != 200:
                    raise SystemExit(f"the first page answered {status}")
                return time.perf_counter() - begun
            time.sleep(0.01)
    raise SystemExit("the server did not start")


def main() -> None:
    with evening_in_a_folder(PLAYERS):
        times = [seconds_to_first_page() for _ in range(RUNS)]
    print(f"From `turniej serve` to the standings of {PLAYERS} players: {spread([1000 * each for each in times])}")


if __name__ == "__main__":
    main()
