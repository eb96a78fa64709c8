"""The ASGI application around Django. It decides who waits for whom, and what is answered from memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from time import monotonic

from django.conf import settings
from django.utils import translation

from tournament.lan.switch import note_visitor
from tournament.limits import MEGABYTE
from tournament.server.bodies import Bodies, discard
from tournament.server.http import Answer, Receive, Request, Scope, Send, TurnedAway
from tournament.server.page_cache import PageCache
from tournament.server.pools import Pool, Wsgi, call_django
from tournament.server.stamps import Stamps
from tournament.web.live import live_etag

LIVE = "/e/"
PUBLIC = (LIVE, "/signup/", "/my/", "/table/")
LARGEST_PUBLIC_BODY = 64 * 1024


class Dispatcher:
    def __init__(self, django: Wsgi) -> None:
        self.django = partial(call_django, django)
        largest = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        self.staff_bodies = Bodies(largest=largest, room=2 * largest, seconds=300)
        self.public_bodies = Bodies(largest=LARGEST_PUBLIC_BODY, room=8 * MEGABYTE, seconds=30)
        self.staff_pool = Pool("staff", threads=4)
        self.public_pool = Pool("public", threads=2)
        self.right_of_way = RightOfWay()
        self.stamps = Stamps()
        # After a result the projector and the standings must not queue behind hundreds of pages with one viewer each.
        self.common_pages = PageCache(self.django, self.right_of_way.wait)
        self.own_pages = PageCache(self.django, self.right_of_way.wait)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        if settings.PHONES and scope.get("client"):
            note_visitor(scope["client"][0])
        try:
            answer = await self._answer(request, receive)
        except TurnedAway as refusal:
            await _in_plain_words(refusal, request.language).send(send)
            if refusal.status == 413:
                await discard(receive)
        else:
            await answer.send(send)

    async def _answer(self, request: Request, receive: Receive) -> Answer:
        if request.method in ("GET", "HEAD"):
            if request.path.startswith(LIVE):
                return await self._live_page(request)
            if request.path.startswith(settings.STATIC_URL):
                return (await self.common_pages.page(request, lambda page: True)).answer(request)
        if settings.SESSION_COOKIE_NAME in request.cookies and not request.path.startswith(PUBLIC):
            async with self.staff_bodies.read(request, receive) as body:
                with self.right_of_way.taken():
                    return await self.staff_pool.run(self.django, request.scope, body)
        scope = request.anonymous() if request.path.startswith(LIVE) else request.scope
        async with self.public_bodies.read(request, receive) as body:
            return await self.public_pool.run(self._after_staff, scope, body)

    def _after_staff(self, scope: Scope, body: bytes) -> Answer:
        self.right_of_way.wait()
        return self.django(scope, body)

    async def _live_page(self, request: Request) -> Answer:
        stamp = await self.stamps.of(request.path.split("/")[2])
        etag = live_etag(stamp, request.language).encode() if stamp else None
        if etag and etag.removeprefix(b"W/") in request.headers.get(b"if-none-match", b""):
            return Answer(304, [(b"etag", etag), (b"cache-control", b"no-cache")])
        cache = self.own_pages if "/player/" in request.path or request.scope["query_string"] else self.common_pages
        return (await cache.page(request, lambda page: page.etag == etag)).answer(request)


class RightOfWay:
    """Python runs one thread at a time, so work for the public pauses while staff wait for an answer."""

    # Counted from when staff became busy, so that a long import does not freeze the projector.
    SECONDS = 0.2

    def __init__(self) -> None:
        self.holders, self.until = 0, 0.0
        self.free = threading.Event()

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self.holders:
            self.until = monotonic() + self.SECONDS
            self.free.clear()
        self.holders += 1
        try:
            yield
        finally:
            self.holders -= 1
            if not self.holders:
                self.free.set()

    def wait(self) -> None:
        self.free.wait(max(0, self.until - monotonic()))


def _in_plain_words(refusal: TurnedAway, language: str) -> Answer:
    with translation.override(language):
        text = f"{refusal.message}\n"
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"cache-control", b"no-store")]
    return Answer(refusal.status, headers, text.encode())
