"""A player's own page, put together from parts.

Every phone in the hall asks for one after each result, which moves a place on many of them and little else.
So a part is rendered again only when the values that it is given have changed.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.http import HttpRequest
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from standings.cards import card
from standings.evening import read_evening
from standings.kept_parts import KeptParts, kept_parts
from standings.public import PublicView
from tournament.models import Event

# Nobody's text can hold it, since theirs is escaped.
_PLACE_FOR_PARTS = SafeString("<!-- parts -->")
# No tab is the current one.
_NO_REQUEST = HttpRequest()


@lru_cache(maxsize=8)
def _public(event: Event, stamp: str, language: str, is_past_keeping: bool) -> PublicView:
    return PublicView(read_evening(event))


def own_page(event: Event, number: int, address: str) -> str:
    """The page's HTML. It needs no request, so the server's shell can renew a page without Django's handler."""
    # Reading brings the event up to date, if it has moved on meanwhile.
    read_evening(event)
    language = get_language()
    public = _public(event, event.stamp, language, event.is_past_keeping)
    own = kept_parts(event.pk, language, number) if number in public.names else KeptParts()
    frame = {
        "event": {"name": event.name, "slug": event.slug, "public_announcement": event.public_announcement},
        "request": {"get_full_path": address},
        "parts": _PLACE_FOR_PARTS,
        # Someone who is checked in is told of their own throw alone.
        "public": None if number in public.names else public,
    }
    parts = "".join(_parts(public, event, number, own, kept_parts(event.pk, language)))
    return own.html("public/player.html", frame, frame).replace(_PLACE_FOR_PARTS, parts)


def _parts(public: PublicView, event: Event, number: int, own: KeptParts, shared: KeptParts) -> Iterator[str]:
    play = public.evening.play
    everything = {"event": play.event, "games": play.games, "public": public, "request": _NO_REQUEST}
    # Two readings of a game are equal whatever was edited, so what the parts show of it is compared too.
    games = [(game.name, game.name_edited, game.kind, game.time_limit) for game in play.games]

    def part(template: str, which: object = None, **values: Any) -> str:
        return own.html(f"public/player/{template}.html", (values, games), values, which)

    yield part("who", slug=event.slug, number=number, name=public.names.get(number))
    if number in public.names:
        spot = public.spot(number)
        yield part("now", spot=spot, stake=public.throwers.get(number))
        if game := spot.coming[0].game if spot.is_waiting else spot.game:
            yield shared.html("public/game_rules.html", event.stamp, everything | {"game": game}, game.pk)
        if public.held_back:
            yield shared.html("public/held_back.html", event.stamp, everything)
        else:
            whole = card(public.evening, number, public.names, groups=number not in public.hidden)
            # With a general classification the sum lists no games, and a game's part shows nothing of the sum.
            yield part("sum", card=replace(whole, games=[]) if whole.row else whole)
            summed = {"row": bool(whole.row), "counts_places": whole.counts_places}
            yield from (part("game", played.game.pk, own=played, card=summed) for played in whole.games)
    yield shared.html("public/tabs.html", event.stamp, everything)
