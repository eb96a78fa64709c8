"""The pages that need no login: a player's phone, the projector, and the standings document."""

import json
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.record.writing import to_json
from games.forecast.views import expected_finish
from standings.announcing.invitation import Invitation
from standings.models import Projector
from standings.rankings.cards import Card
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scoring.rows import TEAMS, Classification
from standings.screens.directions import board_calls
from standings.screens.public import PublicView
from standings.screens.slides import slides
from standings.words import title_of
from tournament.models import Event
from tournament.web.access import View, for_public
from tournament.web.addresses import address_for_phones
from tournament.web.live import live


def _live_page(view: View) -> View:
    """Hands the view what the public may see of the event."""

    @wraps(view)
    def opened(request: HttpRequest, event: Event, **kwargs: Any) -> HttpResponseBase:
        return view(request, PublicView(read_scoreboard(event)), **kwargs)

    return for_public(live(opened))


def _page(request: HttpRequest, template: str, public: PublicView, **context: Any) -> HttpResponseBase:
    context |= {"event": public.scoreboard.state.event, "games": public.scoreboard.state.games, "public": public}
    return render(request, f"standings/screens/{template}.html", context)


def _position(public: PublicView, game: int) -> int:
    if not 1 <= game <= len(public.scoreboard.state.games):
        raise Http404
    return game - 1


def _rankings_page(
    request: HttpRequest, public: PublicView, shown: list[Classification], **more: Any
) -> HttpResponseBase:
    """One ranking, or each game's. A game's own comes with its bracket and a link to its cross-table."""
    scoreboard, slug = public.scoreboard, public.scoreboard.state.event.slug
    sections = []
    for of in [] if public.held_back else shown:
        bracket, cross_table = None, ""
        if of.game is not None and not of.category:
            bracket, has_rounds = public.bracket(of.game), scoreboard.record.games[of.game].scored_rounds
            cross_table = reverse("public_cross_table", args=[slug, of.game + 1]) if has_rounds else ""
        sections.append((public.ranking(of), bracket, cross_table))
    if len(shown) != 1:
        return _page(request, "standings", public, sections=sections, title=_("Standings"), **more)
    (of,) = shown
    game = None if of.game is None else scoreboard.state.games[of.game]
    more |= {"title": title_of(scoreboard, of), "game": game, "categories": _categories_beside(scoreboard, of)}
    return _page(request, "standings", public, sections=sections, **more)


def _categories_beside(scoreboard: Scoreboard, of: Classification) -> list[tuple[str, str]]:
    """The names and addresses of the categories under the same main ranking."""
    slug, names = scoreboard.state.event.slug, scoreboard.record.categories
    route, within = ("public_category", []) if of.game is None else ("public_game_category", [of.game + 1])
    return [
        (other.category, reverse(route, args=[slug, *within, names.index(other.category) + 1]))
        for other in scoreboard.standings.classifications
        if other.category and other.game == of.game and not of.teams
    ]


@_live_page
def standings(request: HttpRequest, public: PublicView, game: int | None = None) -> HttpResponseBase:
    if game is None:
        invitation = None if public.begun else Invitation(public.scoreboard.state.event)
        main = public.scoreboard.standings.main
        return _rankings_page(request, public, main, is_front_page=True, invitation=invitation)
    return _rankings_page(request, public, [Classification(_position(public, game))])


@_live_page
def category(request: HttpRequest, public: PublicView, number: int, game: int | None = None) -> HttpResponseBase:
    names, position = public.scoreboard.record.categories, None if game is None else _position(public, game)
    if not 1 <= number <= len(names) or Classification(position) not in public.scoreboard.standings.main:
        raise Http404
    return _rankings_page(request, public, [Classification(position, names[number - 1])])


@_live_page
def teams(request: HttpRequest, public: PublicView) -> HttpResponseBase:
    if not public.scoreboard.standings.teams:
        raise Http404
    return _rankings_page(request, public, [TEAMS])


@_live_page
def cross_table(request: HttpRequest, public: PublicView, game: int) -> HttpResponseBase:
    position = _position(public, game)
    shown = public.scoreboard.state.games[position]
    return _page(request, "cross_table", public, cross_tables=public.cross_tables(position), game=shown, number=game)


@_live_page
def players(request: HttpRequest, public: PublicView) -> HttpResponseBase:
    return _page(request, "players", public, players=[(str(n), public.names[n]) for n in public.alphabetical()])


@_live_page
def player(request: HttpRequest, public: PublicView, number: int) -> HttpResponseBase:
    if number not in public.names:
        return _page(request, "player", public)
    direction = public.directions.of(number)
    own = {
        "number": number,
        "name": public.names[number],
        "direction": direction,
        "stake": public.throwers.get(number),
        "next_game": direction.coming[0].game if direction.is_waiting else direction.game,
    }
    if not public.held_back:
        own["card"] = Card(public.scoreboard, number, public.names, memberships=number not in public.scoreboard.hidden)
    return _page(request, "player", public, **own)


@_live_page
def screen(request: HttpRequest, public: PublicView, view: str | None = None) -> HttpResponseBase:
    address = address_for_phones(reverse("players", args=[public.scoreboard.state.event.slug]))
    calls = json.dumps(board_calls(public.scoreboard.state, public.names), ensure_ascii=False)
    return _page(request, "screen", public, slides=slides(public, view), address=address, calls=calls)


@for_public
@require_safe
@never_cache
def finish(request: HttpRequest, event: Event) -> HttpResponseBase:
    """The expected finish, for the projector. It changes with the clock, so it has no ETag and is never kept."""
    is_wanted = Projector.objects.filter(event=event, shows_finish=True).exists()
    return render(request, "standings/screens/finish.html", {"finish": expected_finish(event) if is_wanted else ""})


@_live_page
def document(request: HttpRequest, public: PublicView) -> HttpResponseBase:
    return HttpResponse(to_json(public.document()), "application/json")
