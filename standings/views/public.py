"""The pages that need no login: a player's phone, the projector, and the standings document."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from standings.cards import card
from standings.evening import read_evening
from standings.public import PublicView
from standings.slides import slides
from tournament.access import for_public
from tournament.addresses import address_for_phones
from tournament.live import live
from tournament.models import Event
from tournament.record import to_json


def _page(request: HttpRequest, template: str, public: PublicView, **context: Any) -> HttpResponseBase:
    play = public.evening.play
    return render(
        request, f"public/{template}.html", {"event": play.event, "games": play.games, "public": public, **context}
    )


@for_public
@live
def standings(request: HttpRequest, event: Event, game: int | None = None) -> HttpResponseBase:
    public = PublicView(read_evening(event))
    games = public.evening.play.games
    if game is not None and not 1 <= game <= len(games):
        raise Http404
    table = public.table(game and game - 1)
    return _page(request, "standings", public, table=table, game=game and games[game - 1])


@for_public
@live
def players(request: HttpRequest, event: Event) -> HttpResponseBase:
    public = PublicView(read_evening(event))
    return _page(request, "players", public, players=[(str(n), public.names[n]) for n in public.alphabetical()])


@for_public
@live
def player(request: HttpRequest, event: Event, number: int) -> HttpResponseBase:
    public = PublicView(read_evening(event))
    if number not in public.names:
        return _page(request, "player", public)
    own = None if public.held_back else card(public.evening, number, public.names)
    return _page(request, "player", public, spot=public.spot(number), card=own, stake=public.throwers.get(number))


@for_public
@live
def screen(request: HttpRequest, event: Event, view: str | None = None) -> HttpResponseBase:
    public = PublicView(read_evening(event))
    address = address_for_phones(reverse("players", args=[event.slug]))
    return _page(request, "screen", public, slides=slides(public, view), address=address)


@for_public
@live
def document(request: HttpRequest, event: Event) -> HttpResponseBase:
    return HttpResponse(to_json(PublicView(read_evening(event)).document()), "application/json")
