"""The stamps of the events and seasons whose public pages are on."""

import asyncio

from django.db import Error, connection
from django.utils.translation import gettext_lazy as _

from tournament.hooks import season_stamps
from tournament.models import Event
from tournament.server.http import TurnedAway
from tournament.server.pools import Pool
from tournament.web.addresses import SEASON_PREFIX

SECONDS_BETWEEN_READS = 0.025


class Stamps:
    """Everyone waits for the next read, and shares it.

    So no answer is older than its request, whichever process made the change, and any number of
    viewers cost at most forty reads a second.
    """

    def __init__(self) -> None:
        self.pool = Pool("stamps", threads=1)
        self.waiting: list[asyncio.Future[dict[str, str] | None]] = []
        self.reader: asyncio.Task[None] | None = None
        self._wants_seasons = False

    async def of(self, slug: str) -> str | None:
        turn = asyncio.get_running_loop().create_future()
        self.waiting.append(turn)
        self._wants_seasons |= slug.startswith(SEASON_PREFIX)
        if self.reader is None or self.reader.done():
            self.reader = asyncio.create_task(self._read_while_wanted())
        stamps: dict[str, str] | None = await turn
        if stamps is None:
            raise TurnedAway(503, _("The database does not answer. Try again in a moment."))
        return stamps.get(slug)

    async def _read_while_wanted(self) -> None:
        while self.waiting:
            served, self.waiting = self.waiting, []
            with_seasons, self._wants_seasons = self._wants_seasons, False
            stamps = await self.pool.run(_read, with_seasons)
            for turn in served:
                if not turn.cancelled():
                    turn.set_result(stamps)
            await asyncio.sleep(SECONDS_BETWEEN_READS)


def _read(with_seasons: bool) -> dict[str, str] | None:
    try:
        events = dict(Event.objects.filter(public_pages=True).order_by().values_list("slug", "stamp"))
        seasons = season_stamps() if with_seasons else {}
    except Error:
        # The next read connects again.
        connection.close()
        return None
    return events | seasons
