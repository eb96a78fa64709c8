"""Who gets a season's diploma. It is handed to its owner, so it bears the full name."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from standings.seasons.players import SeasonPlayer
from standings.seasons.scoring import SeasonRanking
from standings.seasons.standings import SeasonStandings
from tournament.polish import sort_key


class _Holder(NamedTuple):
    name: str
    # Both blank leave a line to write on.
    first_name: str = ""
    last_name: str = ""


class _Diploma(NamedTuple):
    person: _Holder
    feat: str
    place: int | None = None
    # Only an event's diplomas have these, and they share the template.
    team: None = None
    lineup: None = None
    won: None = None
    played: None = None


def for_podiums(standings: SeasonStandings) -> list[_Diploma]:
    return [
        _Diploma(
            _Holder(row.key, row.key) if isinstance(row.key, str) else _holder(standings.players[row.key]),
            _feat(ranking) % {"place": row.place, "category": ranking.category},
            row.place,
        )
        for ranking in standings.rankings
        for row in ranking.rows
        if row.place <= standings.season.podium
    ]


def for_taking_part(standings: SeasonStandings) -> list[_Diploma]:
    """A diploma for everyone with a result, in order of surname for handing out."""
    holders = [_holder(player) for player in standings.with_results if player.held]
    holders.sort(key=lambda holder: (sort_key(holder.last_name), sort_key(holder.first_name)))
    return [_Diploma(holder, _("for taking part and playing fair")) for holder in holders]


def _holder(player: SeasonPlayer) -> _Holder:
    if not player.held:
        return _Holder(player.name)
    latest = player.held[-1]
    return _Holder(player.name, latest.first_name or latest.own_name, latest.last_name)


def _feat(ranking: SeasonRanking) -> str:
    if ranking.teams:
        return _("for taking place %(place)d among the season's teams")
    if ranking.category:
        return _("for taking place %(place)d in the season, in the category “%(category)s”")
    return _("for taking place %(place)d in the season")
