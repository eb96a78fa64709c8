"""Queries that nearly every change makes. Django takes several times longer to write their SQL than to run it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

Key = Model | int | str
# Counting up from here, numbers hold the keys' places among a query's parameters.
_FIRST_PLACE = -(2**31)


class Prepared:
    """A `values_list` that depends on its keys and nothing else, so its SQL is written once for each number of them."""

    def __init__(self, query: Callable[..., QuerySet[Any, Any]]) -> None:
        @lru_cache(maxsize=16)
        def written(keys: int) -> tuple[Any, str, Any]:
            compiler = query(*range(_FIRST_PLACE, _FIRST_PLACE + keys)).query.get_compiler(connection.alias)
            return compiler, *compiler.as_sql()

        self._written = written

    def __call__(self, *keys: Key) -> list[Any]:
        compiler, sql, parameters = self._written(len(keys))
        given = {str(place): getattr(key, "pk", key) for place, key in enumerate(keys, _FIRST_PLACE)}
        return self._run(compiler, sql, [given.get(str(value), value) for value in parameters])

    def _run(self, compiler: Any, sql: str, parameters: list[Any]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            return list(compiler.results_iter([cursor.fetchall()], tuple_expected=True))


class PreparedModels(Prepared):
    """The same for a query of one model's objects, which may be annotated."""

    def _run(self, compiler: Any, sql: str, parameters: list[Any]) -> list[Any]:
        return list(compiler.query.model.objects.raw(sql, parameters))
