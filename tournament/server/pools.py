"""Threads that run Django. An answer is collected whole, so that a slow reader holds no thread."""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from string import punctuation
from typing import Any, TypeVar, cast
from urllib.parse import quote_from_bytes

from a2wsgi.wsgi import build_environ

from tournament.server.bodies import BUSY
from tournament.server.frames import with_room_for_frames
from tournament.server.http import Answer, Scope, TurnedAway

Wsgi = Callable[..., Any]
T = TypeVar("T")

LONGEST_QUEUE = 1000


class Pool:
    def __init__(self, name: str, threads: int) -> None:
        self.executor = ThreadPoolExecutor(threads, name)
        self.jobs = 0

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self.jobs >= LONGEST_QUEUE:
            raise TurnedAway(503, BUSY)
        self.jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self.executor, job, *arguments)
        finally:
            self.jobs -= 1


@with_room_for_frames
def call_django(django: Wsgi, scope: Scope, body: bytes = b"") -> Answer:
    # a2wsgi fails on a query that is not ASCII, which curl sends as it was typed.
    scope = scope | {"query_string": quote_from_bytes(scope["query_string"], punctuation).encode()}
    environ = build_environ(cast(Any, scope), cast(Any, io.BytesIO(body)))
    environ["CONTENT_LENGTH"] = str(len(body))
    started: list[Any] = []
    response = django(environ, lambda *status_and_headers: started.extend(status_and_headers))
    try:
        content = b"".join(response)
    finally:
        response.close()
    headers = [(name.lower().encode("latin1"), value.strip().encode("latin1")) for name, value in started[1]]
    return Answer(int(started[0][:3]), headers, content)
