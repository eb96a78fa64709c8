"""Who is who across a season's events: confirming, joining and splitting."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from standings.models import Season
from standings.seasons import services
from standings.seasons.matching import Proposal
from standings.seasons.players import (
    SeasonPlayer,
    by_entry,
    load_teams_and_categories,
    open_proposals,
    partners_in,
    players_of,
)
from standings.seasons.views.common import of_season
from standings.seasons.views.paging import players_in_pages
from tournament.polish import sort_key
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import number_in

_REASONS = {
    "name_and_phone": gettext_lazy("the same name and phone"),
    "name": gettext_lazy("the same name, and no phone to check it by"),
    "other_phone": gettext_lazy("The same name, but another phone."),
    "similar_name": gettext_lazy("The names are alike."),
    "namesakes": gettext_lazy("Tick the entries that are one person. Any others will come up again."),
}
# A form may post only so many fields, and a reader check only so many lines. The rest come up once these are settled.
_MOST_PROPOSALS = 300
_MOST_ENTRIES = 1000


@for_organiser
@of_season
def people(request: StaffRequest, season: Season) -> HttpResponseBase:
    if request.method == "POST":
        _decide(request, season)
        return redirect(request.path)
    players = players_of(season)
    found = list(_first_proposals(season, players))
    if picking := tuple(_numbers(request.GET.get("pick", ""))):
        found = [proposal._replace(why="namesakes") for proposal in found if proposal.keys == picking] or found
    load_teams_and_categories(players[key] for proposal in found for key in proposal.keys)
    proposed = [
        {
            "why": proposal.why,
            "reason": _REASONS[proposal.why],
            "entries": " ".join(map(str, proposal.keys)),
            "players": [players[key] for key in proposal.keys],
        }
        for proposal in found
    ]
    context = {
        "season": season,
        "everyones_partners": partners_in(players),
        "likely": [one for why in ("name_and_phone", "name") for one in proposed if one["why"] == why],
        "doubtful": [one for one in proposed if one["why"] not in ("name_and_phone", "name")],
    }
    context |= players_in_pages(_by_surname(player for player in players.values() if player.events), request.GET)
    return render(request, "standings/seasons/people.html", context)


def _first_proposals(season: Season, players: dict[int, SeasonPlayer]) -> Iterator[Proposal]:
    entries = 0
    for proposal in islice(open_proposals(season, players), _MOST_PROPOSALS):
        yield proposal
        entries += sum(len(players[key].held) for key in proposal.keys)
        if entries >= _MOST_ENTRIES:
            return


def _decide(request: StaffRequest, season: Season) -> None:
    if "different" in request.POST:
        services.tell_apart(season=season, entries=_numbers(request.POST["different"]))
        messages.success(request, _("Noted: they are different people."))
        return
    groups = [*map(_numbers, request.POST.getlist("same")), _numbers(" ".join(request.POST.getlist("picked")))]
    if all(len(group) < 2 for group in groups):
        raise Refused(_("Nothing was joined: tick the entries that are one person."))
    services.join_players(season=season, groups=groups)
    messages.success(request, _("Joined. Their results are now added up."))


def _numbers(text: str) -> list[int]:
    if not all(word.isdecimal() and len(word) < 19 for word in text.split()):
        raise BadRequest
    return list(map(int, text.split()))


@for_organiser
@of_season
def player(request: StaffRequest, season: Season, pk: int) -> HttpResponseBase:
    players = players_of(season)
    if not (found := by_entry(players).get(pk)):
        raise Http404
    if "split" in request.POST:
        entry = number_in(request.POST, "split")
        services.split_off(season=season, entry=entry)
        messages.success(request, _("That entry now counts as a separate player."))
        return redirect("season_player", season.slug, next((one.pk for one in found.entries if one.pk != entry), pk))
    if request.method == "POST":
        services.join_players(season=season, groups=[(pk, number_in(request.POST, "other"))])
        messages.success(request, _("Joined. Their results are now added up."))
        return redirect(request.path)
    others = [one for one in players.values() if one.events and one.held and not one.events & found.events]
    load_teams_and_categories([found])
    context = {
        "season": season,
        "player": found,
        "others": _by_surname(others),
        "everyones_partners": partners_in(players),
    }
    return render(request, "standings/seasons/player.html", context)


def _by_surname(players: Iterable[SeasonPlayer]) -> list[SeasonPlayer]:
    def surname_first(one: SeasonPlayer) -> tuple[bool, tuple[int, ...]]:
        return (False, sort_key(f"{one.held[-1].last_name} {one.held[-1].first_name}")) if one.held else (True, ())

    return sorted(players, key=surname_first)
