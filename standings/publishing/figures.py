"""Figures for a funder's report, of one event or of a year's."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Min, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models import Match
from games.outcomes import PLAYED_OUTCOMES
from registration.models import PersonKind
from registration.privacy.headcount import Headcount, added_up, headcounts
from tournament.models import Category, Event


@dataclass(frozen=True)
class Figures:
    heads: Headcount
    categories: dict[str, int]
    matches: int

    # A template's `.items` would find a category or a town that is called "items".
    @property
    def category_rows(self) -> list[tuple[str, int]]:
        return list(self.categories.items())

    @property
    def town_rows(self) -> list[tuple[str, int]]:
        return list(self.heads.towns.items())


class Held(NamedTuple):
    day: date
    event: Event
    figures: Figures


class Year(NamedTuple):
    number: int
    events: list[Held]
    # Someone who came to two events is in it twice.
    total: Figures


def figures_of_event(event: Event) -> Figures:
    return _figures([event])[event.pk]


def _figures(events: list[Event]) -> dict[int, Figures]:
    """Counts those who were checked in, and the matches that were really played: no bye or walkover.

    The database counts, since reading a year's events whole takes hundreds of queries.
    """
    matches = Match.objects.filter(game__event__in=events, outcome__in=PLAYED_OUTCOMES).order_by()
    alone = matches.filter(is_table=True).annotate(came=Count("players__place")).filter(came__lt=2).values("pk")
    played = dict(matches.exclude(pk__in=alone).values_list("game__event").annotate(Count("pk")))
    singles = Count("people", filter=Q(people__checked_in=True, people__kind=PersonKind.SINGLE))
    members = Count("people__members", filter=Q(people__checked_in=True, people__members__checked_in=True))
    categories: dict[int, dict[str, int]] = {event.pk: {} for event in events}
    for category in Category.objects.filter(event__in=events).annotate(heads=singles + members).order_by("pk"):
        categories[category.event_id][category.name] = category.heads
    return {key: Figures(heads, categories[key], played.get(key, 0)) for key, heads in headcounts(events).items()}


def figures_of_year(event: Event) -> Year:
    """The events of that one's year in which a match was played. One with no date goes by the day it was made."""
    dated = Event.objects.annotate(held_at=Coalesce("starts_at", Min("history__at"))).order_by("held_at")
    days: dict[Event, date] = {one: timezone.localdate(one.held_at) for one in dated}
    number = days[event].year
    figures = _figures([one for one, day in days.items() if day.year == number])
    held = [Held(day, one, own) for one, day in days.items() if (own := figures.get(one.pk)) and own.matches]
    categories = Counter[str]()
    for one in held:
        categories.update(one.figures.categories)
    heads = added_up([one.figures.heads for one in held])
    return Year(number, held, Figures(heads, dict(categories), sum(one.figures.matches for one in held)))
