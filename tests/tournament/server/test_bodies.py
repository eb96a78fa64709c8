import asyncio

import pytest

from tournament.server.bodies import ALWAYS_TAKEN, Bodies
from tournament.server.http import Request, TurnedAway

LARGE = 2 * ALWAYS_TAKEN


def sending(bodies, size, *, of=None):
    """Sends `size` bytes of those declared, and then goes silent."""
    messages = asyncio.Queue()
    messages.put_nowait({"type": "http.request", "body": b"x" * size, "more_body": bool(of)})
    request = Request({"method": "POST", "path": "/", "headers": [(b"content-length", b"%d" % (of or size))]})
    return bodies.read(request, messages.get)


async def status_of(reading):
    try:
        async with reading:
            return 200
    except TurnedAway as refusal:
        return refusal.status


def test_while_the_room_is_full_only_small_forms_are_taken():
    bodies = Bodies(largest=LARGE, room=LARGE, seconds=60)

    async def scene():
        async with sending(bodies, LARGE):
            meanwhile = [await status_of(sending(bodies, size)) for size in (LARGE, ALWAYS_TAKEN)]
        return [*meanwhile, await status_of(sending(bodies, LARGE))]

    assert asyncio.run(scene()) == [503, 200, 200]


@pytest.mark.parametrize(("declared", "status"), [(LARGE, 408), (LARGE + 1, 413)])
def test_a_form_that_stalls_or_is_too_large_keeps_no_room(declared, status):
    bodies = Bodies(largest=LARGE, room=LARGE, seconds=0.01)
    assert asyncio.run(status_of(sending(bodies, LARGE - 1, of=declared))) == status
    assert bodies.room == LARGE
