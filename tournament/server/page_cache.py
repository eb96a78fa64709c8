"""Answers that are the same for everyone: rendered once, gzipped once, and kept while there is room."""

import asyncio
import gzip
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from tournament.limits import MEGABYTE
from tournament.server.http import Answer, Headers, Request, Scope
from tournament.server.pools import Pool

Key = tuple[str, bytes, str, bytes, str]

ROOM = 16 * MEGABYTE
# What a page costs beside its body and its address: headers, and Python's own bookkeeping.
OVERHEAD = 3000
NOT_SHARED = (b"set-cookie", b"content-length", b"vary")


class Page(NamedTuple):
    status: int
    headers: Headers
    gzipped: bytes
    etag: bytes
    begun: float

    def answer(self, request: Request) -> Answer:
        if b"gzip" in request.headers.get(b"accept-encoding", b""):
            return Answer(self.status, [*self.headers, (b"content-encoding", b"gzip")], self.gzipped)
        return Answer(self.status, self.headers, gzip.decompress(self.gzipped))


class PageCache:
    """Django is asked anonymously, so nothing private can get in."""

    def __init__(self, render: Callable[[Scope], Answer], give_way: Callable[[], None], room: int = ROOM) -> None:
        self.render, self.give_way, self.room = render, give_way, room
        # Python runs one thread at a time, so more of them would only take turns from the desk.
        self.pool = Pool("pages", threads=1)
        self.kept: OrderedDict[Key, Page] = OrderedDict()
        self.rendering: dict[Key, asyncio.Task[Page]] = {}

    async def page(self, request: Request, is_current: Callable[[Page], bool]) -> Page:
        scope, asked = request.scope, time.perf_counter()
        key = (
            scope["scheme"],
            request.headers.get(b"host", b""),
            request.path,
            scope["query_string"],
            request.language,
        )
        if (page := self.kept.get(key)) and is_current(page):
            self.kept.move_to_end(key)
            return page
        while True:
            if key not in self.rendering:
                self.rendering[key] = asyncio.create_task(self._renew(key, request.anonymous() | {"method": "GET"}))
            page = await asyncio.shield(self.rendering[key])
            # One that was already under way may have missed the latest change.
            if is_current(page) or page.begun > asked:
                return page

    async def _renew(self, key: Key, scope: Scope) -> Page:
        try:
            page = await self.pool.run(self._render, scope)
        finally:
            del self.rendering[key]
        if old := self.kept.pop(key, None):
            self.room += _size(key, old)
        if page.status == 200 and page.etag:
            self.kept[key] = page
            self.room -= _size(key, page)
        while self.room < 0:
            self.room += _size(*self.kept.popitem(last=False))
        return page

    def _render(self, scope: Scope) -> Page:
        self.give_way()
        begun = time.perf_counter()
        status, headers, body = self.render(scope)
        shared = [header for header in headers if header[0] not in NOT_SHARED]
        shared.append((b"vary", b"Accept-Encoding, Accept-Language"))
        return Page(status, shared, gzip.compress(body, 5, mtime=0), dict(headers).get(b"etag", b""), begun)


def _size(key: Key, page: Page) -> int:
    return OVERHEAD + sum(map(len, key)) + len(page.gzipped)
