"""Queries that nearly every change makes. Django takes several times longer to write their SQL than to run it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet

Key = Model | int | str
# Counting up from here, numbers hold the keys' places among a query's parameters.
_FIRST_PLACE = -(2**31)


class Prepared:
    """A `values_list` that depends on its keys and nothing else, so its SQL is written once for each number of them."""

    def __init__(self, query: Callable[..., QuerySet[Any, Any]]) -> None:
        @lru_cache(maxsize=16)
        def written(keys: int) -> tuple[Any, str, Any, Any]:
            compiler: Any = query(*range(_FIRST_PLACE, _FIRST_PLACE + keys)).query.get_compiler(DEFAULT_DB_ALIAS)
            sql, parameters = compiler.as_sql()
            return compiler, sql, parameters, compiler.get_converters([column for column, *_ in compiler.select])

        self._written = written

    def __call__(self, *keys: Key) -> list[Any]:
        compiler, sql, parameters, converters = self._written(len(keys))
        given = {str(place): getattr(key, "pk", key) for place, key in enumerate(keys, _FIRST_PLACE)}
        with connection.cursor() as cursor:
            cursor.execute(sql, [given.get(str(value), value) for value in parameters])
            rows: list[Any] = cursor.fetchall()
        return list(map(tuple, compiler.apply_converters(rows, converters))) if converters else rows


class PreparedModels(Prepared):
    """The same for a query of one model's objects, which may be annotated."""

    def __call__(self, *keys: Key) -> list[Any]:
        compiler, objects = self._written(len(keys))[0], []
        # The model's own columns come first, and only annotations have an alias.
        fields = [column.target.attname for column, _sql, alias in compiler.select if not alias]
        for row in super().__call__(*keys):
            objects.append(compiler.query.model.from_db(DEFAULT_DB_ALIAS, fields, row[: len(fields)]))
            vars(objects[-1]).update(zip(compiler.query.annotation_select, row[len(fields) :], strict=True))
        return objects
