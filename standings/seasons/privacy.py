"""What seasons mean for personal data: the notice, and a person's entries in other events."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from registration.identity import name_key
from registration.models import Person
from standings.models import DifferentPeople, SamePerson, Season
from standings.seasons.players import by_entry
from standings.seasons.standings import read_season
from tournament.actions import EventAction
from tournament.models import Event, HistoryEntry
from tournament.points import as_number


def notice_of(event: Event) -> str:
    """The paragraphs that follow the event's privacy notice. Blank if it is in no season."""
    names = Season.objects.filter(meetings__event=event).values_list("name", flat=True)
    combined = _(
        "This event is part of the season “%(season)s”. Your results are combined with your results in its other "
        "events, and shown in its standings in the same way as here. Your name and phone are used to recognise you, "
        "and to fill in your next sign-up at the door."
    )
    paragraphs = [combined % {"season": name} for name in names]
    if paragraphs and event.keep_until:
        kept = _(
            "For the season too, this event's data is kept until %(until)s. After that the season names you only if "
            "another of its events still keeps your data."
        )
        paragraphs.append(kept % {"until": date_format(event.keep_until, "j E Y")})
    return "\n\n".join(paragraphs)


def other_entries(person: Person) -> list[Person]:
    """Those confirmed to be the same person, in any season, and not erased yet."""
    known: set[int] = set()
    found = {person.pk}
    while found != known:
        known = found
        marks = SamePerson.objects.filter(person__in=known).values("mark")
        found = known | set(SamePerson.objects.filter(mark__in=marks).values_list("person_id", flat=True))
    others = Person.objects.filter(pk__in=known - {person.pk}, erased=False)
    return list(others.select_related("event").order_by("event_id"))


def entries_to_erase(person: Person) -> dict[Person, bool]:
    """Their confirmed entries, then those of the same name in any other event. True for one that is surely theirs."""
    confirmed = other_entries(person)
    own = [person, *confirmed]
    names = set(map(name_key, own)) - {()}
    others = Person.objects.humans().filter(erased=False).exclude(event=person.event_id).order_by("event_id", "number")
    namesakes = [one for one in others.prefetch_related("event") if name_key(one) in names and one not in confirmed]
    origins = origins_of([*own, *namesakes])
    theirs, told_apart = {origins[entry] for entry in own}, _told_apart_from(own)
    is_copy = {one: origins[one] in theirs and one.pk not in told_apart for one in namesakes}
    return dict.fromkeys(confirmed, True) | is_copy


def origins_of(entries: Collection[Person]) -> dict[Person, int]:
    """The key of the entry from which each was first copied, or else its own. The history of a copy holds it."""
    events = {entry.event_id for entry in entries}
    carried = HistoryEntry.objects.filter(event__in=events, action=EventAction.PERSON_CARRIED)
    noted = {(line.event_id, *line.numbers): line.data.get("origin") for line in carried}
    return {entry: noted.get((entry.event_id, entry.number)) or entry.pk for entry in entries}


def _told_apart_from(entries: Collection[Person]) -> set[int]:
    pairs = DifferentPeople.objects.filter(Q(one__in=entries) | Q(other__in=entries))
    return {pk for pair in pairs.values_list("one_id", "other_id") for pk in pair}


def in_seasons(person: Person) -> list[dict[str, Any]]:
    """For the copy of a person's data: the entries that each season takes for theirs, and their places in it."""
    found = []
    for standings in (
        read_season(season, for_public=False) for season in Season.objects.filter(meetings__event=person.event_id)
    ):
        if player := by_entry(standings.players).get(person.pk):
            entries = [{"event": entry.event.name, "number": entry.start_number} for entry in player.entries]
            places = [
                {"category": ranking.category, "place": row.place, "points": as_number(row.total)}
                for ranking in standings.rankings
                for row in ranking.rows
                if row.key == player.key
            ]
            found.append({"season": standings.season.name, "entries": entries, "places": places})
    return found
