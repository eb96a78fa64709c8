"""What seasons mean for personal data: the notice, and a person's entries in other events."""

from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from registration.identity import name_key
from registration.models import Person
from standings.models import SamePerson, Season
from standings.seasons.players import by_entry
from standings.seasons.standings import read_season
from tournament.models import Event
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
    found = dict.fromkeys(other_entries(person), True)
    names = {name_key(entry) for entry in (person, *found)} - {()}
    others = Person.objects.humans().filter(erased=False).exclude(event=person.event_id)
    for other in others.prefetch_related("event").order_by("event_id", "number"):
        if name_key(other) in names:
            found.setdefault(other, _is_copy(person, other))
    return found


def _is_copy(one: Person, namesake: Person) -> bool:
    """Outside a season nothing records a copy, but it keeps the start number."""
    return one.number == namesake.number and len({one.phone, namesake.phone} - {""}) < 2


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
