"""The one door for writes: the lock, the new stamp and the history, in one transaction."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from tournament.lan import switch
from tournament.models import Event, Game, HistoryEntry, Staff
from tournament.models.event import random_token
from tournament.prepared import PreparedModels
from tournament.refusals import Refused


class JustRemoved(Refused):
    """What a form was about has gone since it was shown."""

    def __init__(self) -> None:
        super().__init__(_("Someone has just removed this, so nothing was saved."))


@dataclass
class Change:
    event: Event
    actor: Staff | None
    entries: list[HistoryEntry] = field(default_factory=list)
    # The stamp that it replaced, if the event still had the one that the caller had read.
    stamp_before: str | None = None
    # Set by a service that makes the whole change and writes this row alone, so that the rest need not be read again.
    sole_row: models.Model | None = None

    def log(self, action: str, *, game: Game | None = None, people: Iterable[int] = (), **data: Any) -> None:
        numbers = "".join(f"{number}," for number in people)
        self.entries.append(
            HistoryEntry(event=self.event, actor=self.actor, action=action, game=game, people=f",{numbers}", data=data)
        )

    def reload(self, row: models.Model, *related: str) -> None:
        """Reads the row again under the lock: what was fetched before it may be out of date."""
        rows: Any = row._meta.base_manager
        found = rows.select_related(*related).filter(pk=row.pk).order_by() if related else _by_key(rows.model)(row)
        if not found:
            raise JustRemoved
        # As `refresh_from_db`, which would write the query anew. Related rows that were read before are forgotten.
        vars(row).update(vars(found[0]), _prefetched_objects_cache={})


@cache
def _by_key(model: type[models.Model]) -> PreparedModels:
    return PreparedModels(lambda pk: model._meta.base_manager.filter(pk=pk).order_by())


_current: ContextVar[Change | None] = ContextVar("change", default=None)


@contextmanager
def change(event: Event, actor: Staff | None, *, even_if_locked: bool = False) -> Iterator[Change]:
    """Locks the event for a write, and logs it. A service called inside another joins its change, to the same event."""
    if (outer := _current.get()) is not None:
        if outer.event.pk != event.pk:
            raise RuntimeError("a change to one event cannot begin inside a change to another")
        yield outer
        return
    this = Change(event, actor)
    token = _current.set(this)
    try:
        with transaction.atomic():
            this.stamp_before = event.stamp if take_lock(event) else None
            this.reload(event)
            if event.locked and not even_if_locked:
                raise Refused(_("The results are locked. The organiser can unlock them."))
            with import_string(settings.AROUND_CHANGE)(this):
                yield this
            HistoryEntry.objects.bulk_create(this.entries)
            # Anyone on the network can sign up or report a result, so only staff keep phones let in.
            if actor:
                transaction.on_commit(switch.renew, robust=True)
    finally:
        _current.reset(token)


@contextmanager
def change_to(row: Any, actor: Staff | None, *, even_if_locked: bool = False) -> Iterator[Change]:
    """A change to the row's event, which begins by reading the row again."""
    with change(row.event, actor, even_if_locked=even_if_locked) as this:
        this.reload(row)
        yield this


def take_lock(event: Event) -> bool:
    """Renews the stamp, and says whether it was still the one in `event`.

    Every other writer waits at this update until the transaction ends.
    """
    if Event.objects.filter(pk=event.pk, stamp=event.stamp).update(stamp=random_token()):
        return True
    Event.objects.filter(pk=event.pk).update(stamp=random_token())
    return False


def is_changing() -> bool:
    return _current.get() is not None


def update_fields(row: models.Model, values: dict[str, Any]) -> dict[str, list[Any] | None]:
    """Saves what differs. Returns before and after for the history, or None for text, which may name someone."""
    changes: dict[str, list[Any] | None] = {}
    for name, value in values.items():
        before = getattr(row, name)
        if before != value:
            is_code = bool(getattr(row._meta.get_field(name), "choices", None))
            changes[name] = None if isinstance(value, str) and not is_code else [_plain(before), _plain(value)]
            setattr(row, name, value)
    row.save(update_fields=list(changes))
    return changes


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    return value.isoformat() if hasattr(value, "isoformat") else value
