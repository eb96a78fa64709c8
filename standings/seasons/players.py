"""A season's players: the entries of its events, grouped as the organiser has confirmed.

An entry is a human's, so each member of a lineup is a player of their own, whoever their partners were.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, Q, prefetch_related_objects
from django.utils.translation import gettext as _

from registration.identity import name_key
from registration.models import Person, PersonKind, full_name, joined_names
from registration.privacy.lifetime import is_held
from standings.models import Meeting, SamePerson, Season
from standings.seasons.matching import Candidate, Proposal, proposals
from tournament.limits import MAX_PEOPLE
from tournament.polish import fold


@dataclass(frozen=True)
class SeasonPlayer:
    """One person across the season: their entry in each event."""

    # Oldest event first.
    entries: list[Person]
    # They asked to be erased, in any event that is or was in the season.
    forgotten: bool

    @property
    def key(self) -> int:
        return self.entries[0].pk

    @cached_property
    def held(self) -> list[Person]:
        """The entries from which the season may take a name or a phone. With none, the player has no name."""
        return [] if self.forgotten else list(filter(is_held, self.entries))

    @property
    def erased(self) -> bool:
        return self.forgotten or all(entry.erased for entry in self.entries)

    @property
    def hidden(self) -> bool:
        return any(entry.hidden or entry.player.hidden for entry in self.entries)

    @property
    def name(self) -> str:
        """The latest full name, for staff."""
        if self.held:
            return self.held[-1].name
        return _("Data erased") if self.erased else full_name(self.entries[0].start_number, "", "")

    @property
    def events(self) -> frozenset[int]:
        return frozenset(entry.event_id for entry in self.entries if not entry.cancelled)


def players_of(season: Season) -> dict[int, SeasonPlayer]:
    """The season's players by key, without anyone who was erased and never came: they left nothing to count."""
    marks = dict(season.same_people.values_list("person_id", "mark"))
    forgotten = set(season.same_people.filter(forgotten=True).values_list("mark", flat=True))
    # A record need not list a lineup's members. It then stands for itself.
    own_results = Q(kind__in=[PersonKind.SINGLE, PersonKind.MEMBER]) | Q(kind=PersonKind.LINEUP, members=None)
    entries = Person.objects.filter(own_results, event__meetings__season=season).exclude(erased=True, checked_in=False)
    entries = entries.select_related("lineup").prefetch_related("event")
    groups: dict[object, list[Person]] = {}
    for entry in entries.order_by(F("event__starts_at").asc(nulls_last=True), "event_id", "number"):
        groups.setdefault(marks.get(entry.pk, entry.pk), []).append(entry)
    return {own[0].pk: SeasonPlayer(own, mark in forgotten) for mark, own in groups.items()}


def seasons_that_know(entries: Collection[Person]) -> list[Season]:
    """Those of their events, and those in which they were, or from whose events they were copied."""
    meetings = Meeting.objects.filter(event__in={entry.event_id for entry in entries})
    marked = SamePerson.objects.filter(person__in=entries)
    return list(Season.objects.filter(Q(pk__in=meetings.values("season")) | Q(pk__in=marked.values("season"))))


def by_entry(players: dict[int, SeasonPlayer]) -> dict[int, SeasonPlayer]:
    return {entry.pk: player for player in players.values() for entry in player.entries}


def who_came(players: dict[int, SeasonPlayer]) -> dict[int, dict[int, int]]:
    """By the key of a single person or a lineup, those who earn its results: each entry's key, with its player's."""
    came: dict[int, dict[int, int]] = {}
    for key, player in players.items():
        for entry in player.entries:
            if entry.checked_in and entry.player.checked_in:
                came.setdefault(entry.player.pk, {})[entry.pk] = key
    return came


def partners_in(players: dict[int, SeasonPlayer]) -> dict[int, str]:
    """By a member's entry, the names of the others in that lineup, as far as the season may name them."""
    lineups: dict[int, list[Person]] = {}
    for player in players.values():
        for entry in player.held:
            if entry.lineup_id and not entry.removed:
                lineups.setdefault(entry.lineup_id, []).append(entry)
    return {
        entry.pk: joined_names(other.name for other in members if other != entry)
        for members in lineups.values()
        for entry in members
    }


def open_proposals(season: Season, players: dict[int, SeasonPlayer]) -> Iterator[Proposal]:
    owners = by_entry(players)
    told_apart = {
        frozenset((owners[one].key, owners[other].key))
        for one, other in season.different_people.values_list("one_id", "other_id")
        if one in owners and other in owners
    }
    candidates = [
        Candidate(
            key=player.key,
            names=frozenset(filter(None, map(name_key, player.held))),
            first_name=fold(player.held[-1].first_name),
            phones=frozenset(entry.phone for entry in player.held if entry.phone),
            events=player.events,
        )
        for player in players.values()
        if player.events and player.held
    ]
    return proposals([candidate for candidate in candidates if candidate.names], told_apart)


def load_teams_and_categories(players: Iterable[SeasonPlayer], *more: str) -> None:
    """In batches, since a season may have more entries than SQLite takes in one query."""
    entries = [entry for player in players for entry in player.entries]
    for start in range(0, len(entries), MAX_PEOPLE):
        batch = entries[start : start + MAX_PEOPLE]
        prefetch_related_objects([entry.player for entry in batch], "team", "categories")
        prefetch_related_objects(batch, *more)
