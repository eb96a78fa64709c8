"""The reads that follow every change. Building their SQL takes longer than running it, so that is done once.

They skip Django's converters: a date would come back as text, and on SQLite a boolean comes back as 0 or 1.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.models import Match, RequestedBye, Round
from registration.models import Person, Seat
from tournament.models import Category, Event

Rows = QuerySet[Any, Any]


def _built_once(query: Callable[[int], Rows]) -> Callable[[int], list[tuple[Any, ...]]]:
    statement = lru_cache(maxsize=64)(lambda event_id: query(event_id).query.sql_with_params())

    def read(event_id: int) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(*statement(event_id))
            return list(cursor.fetchall())

    return read


@_built_once
def stamps(event_id: int) -> Rows:
    return Event.objects.filter(pk=event_id).order_by().values_list("stamp")


@_built_once
def seats(event_id: int) -> Rows:
    seated = Seat.objects.filter(game__event=event_id, status=Seat.Status.SEATED)
    return seated.order_by().values_list("pk", "game_id", "person_id", "withdrawn")


@_built_once
def matches(event_id: int) -> Rows:
    stored = Match.objects.filter(game__event=event_id)
    return stored.order_by().values_list("pk", "round_id", "first", "second", "outcome")


@_built_once
def rounds(event_id: int) -> Rows:
    return Round.objects.filter(game__event=event_id).values_list("pk", "game_id", "number", "bye")


@_built_once
def requested_byes(event_id: int) -> Rows:
    return RequestedBye.objects.filter(seat__game__event=event_id).values_list(
        "seat_id", "seat__game_id", "number", "half_points"
    )


@_built_once
def categories(event_id: int) -> Rows:
    return Category.objects.filter(event=event_id).values_list("pk", "name")


@_built_once
def people(event_id: int) -> Rows:
    flags = ("exempt", "disqualified", "checked_in", "away", "hidden")
    present = Person.objects.filter(event=event_id, cancelled=False)
    return present.values_list("number", "first_name", "last_name", *flags, "pk", "team__name")


@_built_once
def in_play(event_id: int) -> Rows:
    return Seat.objects.filter(game__event=event_id).in_play().order_by().values_list("game", "person__number")


@_built_once
def surroundings(event_id: int) -> Rows:
    """What the foot of the public standings shows beside the rules. It is only compared with an earlier read."""
    season = ("meetings__season__slug", "meetings__season__name", "meetings__season__public_pages")
    return Event.objects.filter(pk=event_id).order_by().values_list("rulebook__pk", "rulebook__link", "teams", *season)
