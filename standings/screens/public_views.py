"""The pages that need no login: a player's phone, the projector, and the standings document."""

import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.record.writing import to_json
from games.forecast.views import expected_finish
from standings.announcing.invitation import invitation_to
from standings.models import Projector
from standings.rankings.cards import card
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scoring.rows import TEAMS, Classification
from standings.screens.directions import board_calls
from standings.screens.public import PublicView
from standings.screens.slides import slides
from standings.words import title_of
from tournament.models import Event
from tournament.web.access import for_public
from tournament.web.addresses import address_for_phones
from tournament.web.live import live


def _page(request: HttpRequest, template: str, public: PublicView, **context: Any) -> HttpResponseBase:
    state = public.scoreboard.state
    return render(
        request,
        f"standings/screens/{template}.html",
        {"event": state.event, "games": state.games, "public": public, **context},
    )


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


@for_public
@live
def standings(request: HttpRequest, event: Event, game: int | None = None) -> HttpResponseBase:
    public = PublicView(read_scoreboard(event))
    if game is None:
        invitation = None if public.scoreboard.record.begun else invitation_to(event)
        main = public.scoreboard.standings.main
        return _rankings_page(request, public, main, is_front_page=True, invitation=invitation)
    return _rankings_page(request, public, [Classification(_position(public, game))])


@for_public
@live
def category(request: HttpRequest, event: Event, number: int, game: int | None = None) -> HttpResponseBase:
    public = PublicView(read_scoreboard(event))
    names, position = public.scoreboard.record.categories, None if game is None else _position(public, game)
    if not 1 <= number <= len(names) or Classification(position) not in public.scoreboard.standings.main:
        raise Http404
    return _rankings_page(request, public, [Classification(position, names[number - 1])])


@for_public
@live
def teams(request: HttpRequest, event: Event) -> HttpResponseBase:
    public = PublicView(read_scoreboard(event))
    if not public.scoreboard.standings.teams:
        raise Http404
    return _rankings_page(request, public, [TEAMS])


@for_public
@live
def cross_table(request: HttpRequest, event: Event, game: int) -> HttpResponseBase:
    public = PublicView(read_scoreboard(event))
    position = _position(public, game)
    shown = public.scoreboard.state.games[position]
    return _page(request, "cross_table", public, cross_tables=public.cross_tables(position), game=shown, number=game)


@for_public
@live
def players(request: HttpRequest, event: Event) -> HttpResponseBase:
    public = PublicView(read_scoreboard(event))
    return _page(request, "players", public, players=[(str(n), public.names[n]) for n in public.alphabetical()])


@for_public
@live
def player(request: HttpRequest, event: Event, number: int) -> HttpResponseBase:
    public = PublicView(read_scoreboard(event))
    if number not in public.names:
        return _page(request, "player", public)
    direction = public.direction(number)
    own = {
        "number": number,
        "name": public.names[number],
        "direction": direction,
        "stake": public.throwers.get(number),
        "next_game": direction.coming[0].game if direction.is_waiting else direction.game,
    }
    if not public.held_back:
        own["card"] = card(public.scoreboard, number, public.names, groups=number not in public.hidden)
    return _page(request, "player", public, **own)


@for_public
@live
def screen(request: HttpRequest, event: Event, view: str | None = None) -> HttpResponseBase:
    public = PublicView(read_scoreboard(event))
    address = address_for_phones(reverse("players", args=[event.slug]))
    calls = json.dumps(board_calls(public.scoreboard.state, public.names), ensure_ascii=False)
    return _page(request, "screen", public, slides=slides(public, view), address=address, calls=calls)


@for_public
@require_safe
@never_cache
def finish(request: HttpRequest, event: Event) -> HttpResponseBase:
    """The expected finish, for the projector. It changes with the clock, so it has no ETag and is never kept."""
    is_wanted = Projector.objects.filter(event=event, shows_finish=True).exists()
    return render(request, "standings/screens/finish.html", {"finish": expected_finish(event) if is_wanted else ""})


@for_public
@live
def document(request: HttpRequest, event: Event) -> HttpResponseBase:
    return HttpResponse(to_json(PublicView(read_scoreboard(event)).document()), "application/json")
