"""A season's players: the entries of its events, grouped as the organiser has confirmed."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import F
from django.utils.translation import gettext as _

from registration.models import Person
from registration.services.signup import name_key
from standings.models import Season
from standings.seasons.matching import Candidate, Proposal, proposals
from tournament.polish import fold


@dataclass(frozen=True)
class SeasonPlayer:
    """One person across the season: their entry in each event."""

    # Oldest event first.
    entries: list[Person]

    @property
    def key(self) -> int:
        return self.entries[0].pk

    @cached_property
    def erased(self) -> bool:
        """Whether any entry is erased. A name from another event would put that name back on the erased results."""
        return any(entry.erased for entry in self.entries)

    @property
    def hidden(self) -> bool:
        return any(entry.hidden for entry in self.entries)

    @property
    def name(self) -> str:
        """The latest full name, for staff."""
        return _("Data erased") if self.erased else self.entries[-1].name

    @property
    def events(self) -> frozenset[int]:
        return frozenset(entry.event_id for entry in self.entries if not entry.cancelled)


def players_of(season: Season) -> dict[int, SeasonPlayer]:
    """The season's players by key, without anyone who was erased and never came: they left nothing to count."""
    marks = dict(season.same_people.values_list("person_id", "mark"))
    entries = Person.objects.filter(event__meetings__season=season).exclude(erased=True, checked_in=False)
    groups: dict[object, list[Person]] = {}
    for entry in entries.order_by(F("event__starts_at").asc(nulls_last=True), "event_id", "number"):
        groups.setdefault(marks.get(entry.pk, entry.pk), []).append(entry)
    return {player.key: player for player in map(SeasonPlayer, groups.values())}


def by_entry(players: dict[int, SeasonPlayer]) -> dict[int, SeasonPlayer]:
    return {entry.pk: player for player in players.values() for entry in player.entries}


def open_proposals(season: Season, players: dict[int, SeasonPlayer]) -> list[Proposal]:
    owners = by_entry(players)
    told_apart = {
        frozenset((owners[one].key, owners[other].key))
        for one, other in season.different_people.values_list("one_id", "other_id")
        if one in owners and other in owners
    }
    candidates = [
        Candidate(
            key=player.key,
            names=frozenset(filter(None, map(name_key, player.entries))),
            first_name=fold(player.entries[-1].first_name),
            phones=frozenset(entry.phone for entry in player.entries if entry.phone),
            events=player.events,
        )
        for player in players.values()
        if player.events and not player.erased
    ]
    return proposals([candidate for candidate in candidates if candidate.names], told_apart)
