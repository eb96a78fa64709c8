"""Addresses made from names."""

from collections.abc import Collection
from itertools import count
from typing import Any, TypeVar

from django.db import IntegrityError, models, transaction
from django.utils.text import slugify

from tournament.polish import fold

Row = TypeVar("Row", bound=models.Model)


def save_under_free_slug(
    row: Row, *, fallback: str, repeats: "models.QuerySet[Row]", reserved: Collection[str] = ()
) -> Row:
    """Saves a new row under the first free slug for its name. If `repeats` finds a row, that one is returned instead.

    A row that does not exist yet cannot be locked, so the unique index decides, and the loser takes the next slug.
    """
    named: Any = row
    base, rows = slugify(fold(named.name))[:50].strip("-_") or fallback, row._meta.base_manager
    while True:
        # Read before the repeats: a twin that commits in between is then either found, or collides.
        taken = {*reserved, *rows.filter(slug__startswith=base).values_list("slug", flat=True)}
        if repeated := repeats.first():
            return repeated
        named.slug = next(slug for n in count(1) if (slug := base if n == 1 else f"{base}-{n}") not in taken)
        try:
            with transaction.atomic():
                row.save()
        except IntegrityError:
            if not (rows.filter(slug=named.slug).exists() or repeats.exists()):
                raise
        else:
            return row
