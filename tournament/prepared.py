"""Queries that nearly every change makes. Django takes several times longer to write their SQL than to run it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from tournament.models import Event

# Holds the place of the event's key among a query's parameters.
_ANY_EVENT = -(2**31)


class Prepared:
    """A `values_list` that depends on an event's key and nothing else, so its SQL is written once."""

    def __init__(self, query: Callable[[int], QuerySet[Any, Any]]) -> None:
        self.query = query

    @cached_property
    def _written(self) -> tuple[Any, str, Any]:
        compiler = self.query(_ANY_EVENT).query.get_compiler(connection.alias)
        return compiler, *compiler.as_sql()

    def __call__(self, event: Event) -> list[tuple[Any, ...]]:
        compiler, sql, parameters = self._written
        with connection.cursor() as cursor:
            cursor.execute(sql, [event.pk if value == _ANY_EVENT else value for value in parameters])
            return list(compiler.results_iter([cursor.fetchall()], tuple_expected=True))
