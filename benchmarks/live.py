"""A full hall on loopback, while a desk enters results: `python -m benchmarks.live`.

Every player watches their own page, two projectors the screen, and all other viewers the standings;
one in ten reads English. They arrive within one second, and poll as static/js/live.js does.
Meanwhile a hundred forms hang half-sent, and the desk polls its own page and the forecast.
"""

import asyncio
import random
import resource
from argparse import ArgumentParser
from dataclasses import dataclass, field
from statistics import median, quantiles
from subprocess import Popen
from time import perf_counter

from benchmarks.scratch import signed_in
from benchmarks.served import HOST, SLUG, evening_in_a_folder, megabytes, press_ctrl_c, started

DESK = f"/staff/{SLUG}/desk/"
DESK_POLLS = (DESK, f"/staff/{SLUG}/standings/verdict/", f"/staff/{SLUG}/forecast/line/", "/backups/warning/")
CSRF = "a" * 32
HALF_SENT = 100
# A hundred matches of ten minutes give a result every six seconds. This is twice as often, at every phase of a poll.
SECONDS_BETWEEN_RESULTS = 2.87


@dataclass
class Connection:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def ask(self, method: str, path: str, headers: str, body: str = "") -> tuple[int, str]:
        """The status and the ETag."""
        length = f"Content-Length: {len(body)}\r\n" if body else ""
        self.writer.write(f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\n{length}{headers}\r\n{body}".encode())
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        answer = dict(line.split(": ", 1) for line in lines)
        await self.reader.readexactly(int(answer.get("content-length", 0)))
        if int(status[9:12]) >= 400:
            raise RuntimeError(f"{method} {path}: {status}")
        return int(status[9:12]), answer.get("etag", "")


@dataclass
class Hall:
    port: int
    connections: list[Connection] = field(default_factory=list)
    polls: int = 0
    # For each viewer, their page and when each new stamp arrived.
    seen: list[tuple[str, list[tuple[float, str]]]] = field(default_factory=list)
    # When each result was clicked, and the stamp that it gave the event.
    results: list[tuple[float, str]] = field(default_factory=list)
    saving: list[float] = field(default_factory=list)
    saving_and_showing: list[float] = field(default_factory=list)
    memory: float = 0

    async def connect(self) -> Connection:
        self.connections.append(Connection(*await asyncio.open_connection(HOST, self.port)))
        return self.connections[-1]

    async def watch(self, path: str, language: str, delay: float) -> None:
        await asyncio.sleep(delay)
        connection, etag, seen = await self.connect(), "", list[tuple[float, str]]()
        self.seen.append((path, seen))
        headers = f"Accept-Encoding: gzip\r\nAccept-Language: {language}\r\nX-Poll: 1\r\n"
        while True:
            begun = perf_counter()
            status, etag = await connection.ask("GET", path, f"{headers}If-None-Match: {etag}\r\n")
            self.polls += 1
            if status == 200:
                seen.append((perf_counter(), _stamp(etag)))
            await asyncio.sleep(max(0.1, 1 - (perf_counter() - begun)))

    async def keep_desk_current(self, path: str, cookie: str) -> None:
        connection, etag = await self.connect(), ""
        while True:
            _status, etag = await connection.ask("GET", path, f"{cookie}X-Poll: 1\r\nIf-None-Match: {etag}\r\n")
            await asyncio.sleep(1)

    async def half_send(self, cookie: str) -> None:
        for number in range(HALF_SENT):
            head = f"POST {DESK if number % 2 else '/login/'} HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: 999\r\n"
            (await self.connect()).writer.write(f"{head}{cookie if number % 2 else ''}\r\nhalf=".encode())

    async def enter_results(self, cookie: str, seconds: float) -> None:
        connection, end = await self.connect(), perf_counter() + seconds
        form = f"{cookie}Content-Type: application/x-www-form-urlencoded\r\nX-CSRFToken: {CSRF}\r\n"
        await connection.ask("GET", DESK, cookie)
        while perf_counter() < end:
            await asyncio.sleep(SECONDS_BETWEEN_RESULTS)
            match, clicked = await asyncio.to_thread(_match_at_a_board), perf_counter()
            await connection.ask("POST", f"{DESK}match/{match}/result/", form, "outcome=first:played&seen=open")
            self.saving.append(perf_counter() - clicked)
            _status, etag = await connection.ask("GET", DESK, cookie)
            self.saving_and_showing.append(perf_counter() - clicked)
            self.results.append((clicked, _stamp(etag)))

    async def weigh(self, server: Popen[bytes]) -> None:
        while True:
            self.memory = max(self.memory, await asyncio.to_thread(megabytes, server))
            await asyncio.sleep(2)

    def delays(self, on_page: str = "", *, but: str | None = None) -> list[float]:
        """From each click to each viewer's first page that holds it. Never counts as infinity."""
        order = {stamp: index for index, (_clicked, stamp) in enumerate(self.results)}
        if len(order) < len(self.results):
            raise RuntimeError("a result was not saved")
        return sorted(
            next((when - clicked for when, stamp in seen if order.get(stamp, -1) >= index), float("inf"))
            for path, seen in self.seen
            if on_page in path and not (but and but in path)
            for index, (clicked, _own) in enumerate(self.results)
        )


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def _stamp(etag: str) -> str:
    return etag.partition("-")[0]


def _match_at_a_board() -> int:
    from games.models import Match

    return Match.objects.filter(outcome="open").exclude(board=None).earliest("called_at").pk


def _sign_in() -> str:
    return f"Cookie: sessionid={signed_in().cookies['sessionid'].value}; csrftoken={CSRF}\r\n"


async def measure(server: Popen[bytes], port: int, cookie: str, players: int, viewers: int, seconds: float) -> None:
    hall, chance, begun = Hall(port), random.Random(1), perf_counter()
    pages = ["screen/", "screen/", *(f"player/{n + 1}/" for n in range(players)), *[""] * viewers][:viewers]
    async with asyncio.TaskGroup() as group:
        await hall.half_send(cookie)
        endless = [group.create_task(hall.weigh(server))]
        endless += [group.create_task(hall.keep_desk_current(path, cookie)) for path in DESK_POLLS]
        for page in pages:
            language = "en" if chance.random() < 0.1 else "pl"
            endless.append(group.create_task(hall.watch(f"/e/{SLUG}/{page}", language, chance.random())))
        await hall.enter_results(cookie, seconds)
        await asyncio.sleep(5)
        for task in endless:
            task.cancel()
    stopping = perf_counter()
    press_ctrl_c(server)
    stopped = perf_counter() - stopping
    for connection in hall.connections:
        connection.writer.close()

    def spread(times: list[float]) -> str:
        return f"{1000 * median(times):.0f} ms, {1000 * _p95(times):.0f} ms"

    rate = hall.polls / (stopping - begun)
    print(f"{players} players, {viewers} viewers, {rate:.0f} polls a second, {len(hall.results)} results\n")
    own, shared = hall.delays("/player/"), hall.delays(but="/player/")
    ratios = f"{median(own) / median(shared):.2f}, {_p95(own) / _p95(shared):.2f}"
    print("| Measure | Result |\n|---|---|")
    print(f"| From the click to a shared page: median, p95 | {spread(shared)} |")
    print(f"| From the click to a player's own page: median, p95 | {spread(own)} |")
    print(f"| Own pages over shared ones: median, p95 | {ratios} |")
    print(f"| The desk's POST: median, p95 | {spread(hall.saving)} |")
    print(f"| The POST and the desk's page after it: median, p95 | {spread(hall.saving_and_showing)} |")
    print(f"| Peak memory of all the server's processes | {hall.memory:.0f} MB |")
    print(f"| Ctrl-C, with every connection open | {stopped:.1f} s |")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--viewers", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=90)
    options = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, options.viewers + HALF_SENT + 100), hard))
    with evening_in_a_folder(options.players), started() as (server, port):
        # Its first words come once it listens.
        assert server.stdout
        server.stdout.readline()
        measuring = measure(server, port, _sign_in(), options.players, options.viewers, options.seconds)
        asyncio.run(asyncio.wait_for(measuring, options.seconds + 120))


if __name__ == "__main__":
    main()
