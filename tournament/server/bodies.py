"""Reading a request to its end before it gets a thread, so that a half-sent form holds up nobody."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from tournament.limits import MAX_FILE_BYTES, MEGABYTE
from tournament.server.http import Receive, Request, TurnedAway

# A result or a walk-in fits in this, and is taken even while other requests fill the room.
ALWAYS_TAKEN = 4096
SECONDS_TO_DISCARD = 10

BUSY = _("The server is busy, and nothing was saved. Try again in a moment.")
UNFINISHED = _("The form did not arrive whole, so nothing was saved. Go back and send it again.")
TOO_LARGE = _("That is too much to send, so nothing was saved. If you were signed out, sign in again.")
FILE_TOO_LARGE = format_lazy(
    _("That is too much to send, so nothing was saved. A file may have up to {limit} MB."),
    limit=MAX_FILE_BYTES // MEGABYTE,
)


class Bodies:
    def __init__(self, *, largest: int, room: int, seconds: float) -> None:
        """`largest` and `seconds` are for one request; `room` is the bytes for all of them together."""
        self.largest, self.room, self.seconds = largest, room, seconds
        self.too_large = FILE_TOO_LARGE if largest >= MAX_FILE_BYTES else TOO_LARGE

    @asynccontextmanager
    async def read(self, request: Request, receive: Receive) -> AsyncIterator[bytes]:
        declared = int(request.headers.get(b"content-length", 0))
        if declared > self.largest:
            raise TurnedAway(413, self.too_large)
        chunks, size, taken = [], 0, 0
        try:
            deadline = asyncio.get_running_loop().time() + self.seconds
            more = declared > 0 or b"transfer-encoding" in request.headers
            while more:
                chunk, more = await _next_chunk(receive, deadline)
                chunks.append(chunk)
                size += len(chunk)
                if size > self.largest:
                    raise TurnedAway(413, self.too_large)
                if size > ALWAYS_TAKEN:
                    if len(chunk) > self.room:
                        raise TurnedAway(503, BUSY)
                    self.room -= len(chunk)
                    taken += len(chunk)
            if size < declared:
                raise TurnedAway(400, UNFINISHED)
            chunks = [b"".join(chunks)]
            yield chunks[0]
        finally:
            chunks.clear()
            self.room += taken


async def discard(receive: Receive) -> None:
    """A browser that is cut off while it sends shows an error of its own instead of the answer."""
    deadline = asyncio.get_running_loop().time() + SECONDS_TO_DISCARD
    with suppress(TurnedAway):
        while (await _next_chunk(receive, deadline))[1]:
            pass


async def _next_chunk(receive: Receive, deadline: float) -> tuple[bytes, bool]:
    try:
        async with asyncio.timeout_at(deadline):
            message = await receive()
    except TimeoutError:
        raise TurnedAway(408, UNFINISHED) from None
    if message["type"] != "http.request":
        raise TurnedAway(400, UNFINISHED)
    return message.get("body", b""), message.get("more_body", False)
