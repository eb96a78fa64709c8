"""Figures for a funder's report, of one event or of a year's."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Min
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.state import read_state
from registration.privacy.headcount import Headcount, added_up, headcount
from tournament.models import Event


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
    """Counts those who were checked in, and the matches that were really played: no bye or walkover."""
    state = read_state(event)
    people = state.people.values()
    categories = {name: sum(p.heads for p in people if name in p.categories) for name in state.record.categories}
    return Figures(headcount(event), categories, sum(match.facts.is_played for match in state.matches))


def figures_of_year(event: Event) -> Year:
    """The events of that one's year in which a match was played. One with no date goes by the day it was made."""
    dated = Event.objects.annotate(held_at=Coalesce("starts_at", Min("history__at"))).order_by("held_at")
    days: dict[Event, date] = {one: timezone.localdate(one.held_at) for one in dated}
    number = days[event].year
    held = [Held(day, one, figures_of_event(one)) for one, day in days.items() if day.year == number]
    held = [one for one in held if one.figures.matches]
    categories = Counter[str]()
    for one in held:
        categories.update(one.figures.categories)
    heads = added_up([one.figures.heads for one in held])
    return Year(number, held, Figures(heads, dict(categories), sum(one.figures.matches for one in held)))
