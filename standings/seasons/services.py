"""Changes to a season. Its events are changed one after another, outside the season's own lock."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import combinations
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from registration.models import Person, Wording
from registration.terms.placeholders import has_placeholder
from standings.models import DifferentPeople, Meeting, SamePerson, SameTeam, Season
from standings.seasons.players import SeasonPlayer, by_entry, players_of, seasons_that_know
from standings.seasons.privacy import other_entries
from tournament.changes import JustRemoved, change, update_fields
from tournament.events.services import edit_event
from tournament.events.slugs import save_under_free_slug
from tournament.models import Event, Game, Staff, Team
from tournament.models.event import random_token
from tournament.polish import fold
from tournament.refusals import Refused


@contextmanager
def _changing(season: Season) -> Iterator[None]:
    """One transaction, whose first statement is the season's lock and its new stamp."""
    with transaction.atomic():
        if not Season.objects.filter(pk=season.pk).update(stamp=random_token()):
            raise JustRemoved
        season.refresh_from_db()
        yield


def create_season(
    *, actor: Staff | None, name: str, events: Iterable[Event] = (), key: str = "", **settings: Any
) -> Season:
    new = Season(name=name, key=key or random_token(), **settings)
    # "new" is the address of the form.
    season = save_under_free_slug(new, fallback="sezon", repeats=Season.objects.filter(key=new.key), reserved={"new"})
    for event in events:
        add_event(season=season, event=event, actor=actor)
    return season


def edit_season(*, season: Season, actor: Staff | None, **values: Any) -> None:
    with _changing(season):
        changes = update_fields(season, values)
    if changes.keys() & {"name", "public_pages", "keep_until"}:
        for event in _events(season):
            _tell_event(event, actor, season if "keep_until" in changes else None)


def delete_season(*, season: Season, actor: Staff | None) -> None:
    """Deletes the season. Its events stay as they are."""
    with _changing(season):
        events = _events(season)
        season.delete()
    for event in events:
        _tell_event(event, actor)


def add_event(*, season: Season, event: Event, actor: Staff | None) -> None:
    """Adds an event. If it has a game named like the season's last choice, that game counts."""
    with _changing(season):
        chosen = season.meetings.filter(game__isnull=False).values_list("game__name", flat=True).last()
        Meeting.objects.get_or_create(season=season, event=event, defaults={"game": _game_named(event, chosen)})
    _tell_event(event, actor, season)


def remove_event(*, season: Season, event: Event, actor: Staff | None) -> None:
    with _changing(season):
        season.meetings.filter(event=event).delete()
        # A request to be erased still holds if the event is added again.
        season.same_people.filter(Q(forgotten=False) | Q(person__erased=True), person__event=event).delete()
        season.different_people.filter(Q(one__event=event) | Q(other__event=event)).delete()
    _tell_event(event, actor)


def choose_game(*, season: Season, event: Event, game: Game | None) -> None:
    with _changing(season):
        season.meetings.filter(event=event).update(game=game)


def follow_copy(*, source: Event, copy: Event, actor: Staff | None) -> None:
    """Adds a copy to its source's seasons."""
    for meeting in source.meetings.select_related("season", "game"):
        add_event(season=meeting.season, event=copy, actor=actor)
        choose_game(
            season=meeting.season, event=copy, game=_game_named(copy, meeting.game.name if meeting.game else None)
        )


def follow_carried(copies: Mapping[Person, Person]) -> None:
    """Makes each entry's copy the same player, even in an event that is not in the season.

    It may join later, and a request to be erased, made before or after the copying, must then cover it.
    """
    for season in seasons_that_know(copies.keys()):
        with _changing(season):
            _give_marks(season, copies)
            SamePerson.objects.bulk_create(
                SamePerson(season=season, person=copies[row.person], mark=row.mark, forgotten=row.forgotten)
                for row in season.same_people.filter(person__in=copies).select_related("person")
            )


def _give_marks(season: Season, entries: Iterable[Person]) -> None:
    """To those that are in the season's events, and have none yet."""
    events = set(season.meetings.values_list("event_id", flat=True))
    new = [SamePerson(season=season, person=one, mark=random_token()) for one in entries if one.event_id in events]
    SamePerson.objects.bulk_create(new, ignore_conflicts=True)


def _game_named(event: Event, name: str | None) -> Game | None:
    return next((game for game in event.games.all() if name and fold(game.name) == fold(name)), None)


def _events(season: Season) -> list[Event]:
    return [meeting.event for meeting in season.meetings.select_related("event")]


def _tell_event(event: Event, actor: Staff | None, dated_by: Season | None = None) -> None:
    """Renews the event's stamp, since its pages name its seasons, and gives it the season's date where it may."""
    with change(event, actor, even_if_locked=True):
        until = dated_by.keep_until if dated_by else None
        if until and event.keep_until and event.keep_until < until and not _has_promised_a_date(event):
            edit_event(event=event, actor=actor, keep_until=until)


def _has_promised_a_date(event: Event) -> bool:
    """Whether anyone was told a date for erasing. An own notice may spell out one that we cannot read."""
    own = event.wordings.filter(kind=Wording.NOTICE).first()
    return event.people.exists() or (own is not None and not has_placeholder(own.text, "until"))


def join_players(*, season: Season, groups: Iterable[Collection[int]]) -> None:
    """Makes one player of each group of entries, with whoever they are already joined to. All are joined, or none."""
    with _changing(season):
        owners, joined = by_entry(players_of(season)), dict[int, str]()
        for group in groups:
            players = _players(owners, group)
            if len(players) < 2:
                continue
            if any(player.erased for player in players):
                raise Refused(_("An erased entry cannot be joined to anyone."))
            _require_different_events(players)
            entries = [entry for player in players for entry in player.entries]
            one = SeasonPlayer(entries, forgotten=False)
            owners |= by_entry({one.key: one})
            joined |= dict.fromkeys((entry.pk for entry in one.entries), random_token())
        # Entries outside the season's events follow those that they were copied from.
        marks = dict(season.same_people.values_list("person_id", "mark"))
        renewed = {marks[entry]: mark for entry, mark in joined.items() if entry in marks}
        joined |= {entry: renewed[mark] for entry, mark in marks.items() if mark in renewed}
        rows = [SamePerson(season=season, person_id=entry, mark=mark) for entry, mark in joined.items()]
        SamePerson.objects.bulk_create(
            rows, update_conflicts=True, update_fields=["mark"], unique_fields=["season", "person"]
        )
        for pair in season.different_people.all():
            if pair.one_id in joined and joined[pair.one_id] == joined.get(pair.other_id):
                pair.delete()


def _require_different_events(players: list[SeasonPlayer]) -> None:
    for one, other in combinations(players, 2):
        if shared := one.events & other.events:
            text = _("Nothing was joined: %(one)s and %(other)s are two entries in “%(event)s”.")
            raise Refused(text % {"one": one.name, "other": other.name, "event": Event.objects.get(pk=min(shared))})


def forget(person: Person) -> None:
    """Takes the name of someone who asked to be erased out of every season that has an entry known to be theirs."""
    entries = [person, *other_entries(person)]
    for season in seasons_that_know(entries):
        with _changing(season):
            _give_marks(season, entries)
            marks = season.same_people.filter(person__in=entries).values("mark")
            season.same_people.filter(mark__in=marks).update(forgotten=True)


def keep_teams_together(teams: Collection[Team]) -> None:
    """Notes which teams bear the same name as these, which are about to lose it, so that no place moves."""
    for season in Season.objects.filter(meetings__event__in={team.event_id for team in teams}):
        with _changing(season):
            others = list(Team.objects.filter(event__meetings__season=season))
            for team in teams:
                alike, mark = [other for other in others if fold(other.name) == fold(team.name)], random_token()
                rows = [SameTeam(season=season, team=other, mark=mark) for other in alike]
                SameTeam.objects.bulk_create(rows, ignore_conflicts=True)
                marks = list(season.same_teams.filter(team__in=alike).values_list("mark", flat=True))
                season.same_teams.filter(mark__in=marks).update(mark=mark)
                season.same_teams.filter(team=team).update(renamed=True)


def tell_apart(*, season: Season, entries: Collection[int]) -> None:
    """Notes that the players with those entries are all different people."""
    with _changing(season):
        players = _players(by_entry(players_of(season)), entries)
        for one, other in combinations(players, 2):
            _note_different(season, one.entries, other.entries)


def split_off(*, season: Season, entry: int) -> None:
    """Makes the entry a player of its own again, who is not proposed for the same player.

    It was someone else's, so that player's request to be erased no longer covers it. The rest stay as they were.
    """
    with _changing(season):
        (player,) = _players(by_entry(players_of(season)), [entry])
        season.same_people.filter(person_id=entry).delete()
        # Of an erased entry nothing must stay that points to a name.
        named = [other for other in player.entries if not other.erased]
        _note_different(season, [one for one in named if one.pk == entry], [one for one in named if one.pk != entry])


def _note_different(season: Season, ones: list[Person], others: list[Person]) -> None:
    rows = [DifferentPeople(season=season, one=one, other=other) for one in ones for other in others]
    DifferentPeople.objects.bulk_create(rows, ignore_conflicts=True)


def _players(owners: dict[int, SeasonPlayer], entries: Collection[int]) -> list[SeasonPlayer]:
    if not owners.keys() >= set(entries):
        raise JustRemoved
    return list({owners[entry].key: owners[entry] for entry in entries}.values())
