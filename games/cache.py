"""Keeping what was read from an event for as long as its stamp stays the same."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Generic, TypeVar

from django.db import transaction
from django.http import Http404

from tournament.changes import is_changing
from tournament.models import Event
from tournament.prepared import Prepared

T = TypeVar("T")


class PerStamp(Generic[T]):
    """Builds a value from an event's rows once per stamp, from rows that all belong to that stamp.

    It builds again once the retention date has passed, which hides the names with no write.
    """

    def __init__(self, build: Callable[[Event], T]) -> None:
        self.build = build
        self.latest: dict[int, tuple[str, T]] = {}

    def __call__(self, event: Event) -> T:
        if is_changing() or _is_tentative.get():
            return self.build(event)
        while True:
            stamp = event.stamp
            if (kept := self.kept_at(event, stamp)) is not None:
                return kept
            version = _version(event, stamp)
            # Readers take no lock. If a change lands between two queries, the stamp shows it and they read again.
            try:
                value = self.build(event)
            except KeyError:
                if not _has_moved_on(event, stamp):
                    raise
            else:
                if not _has_moved_on(event, stamp):
                    self.latest[event.pk] = version, value
                    return value

    def kept_at(self, event: Event, stamp: str | None) -> T | None:
        kept = self.latest.get(event.pk)
        return kept[1] if kept and stamp and kept[0] == _version(event, stamp) else None

    def keep(self, event: Event, value: T) -> None:
        """Saves the next reader its queries, with a value that a change built as its last step."""
        stamp = event.stamp
        transaction.on_commit(lambda: self.latest.update({event.pk: (stamp, value)}))


def _version(event: Event, stamp: str) -> str:
    return f"{stamp}, past keeping" if event.is_past_keeping else stamp


_is_tentative = ContextVar("is_tentative", default=False)


@contextmanager
def tentatively() -> Iterator[None]:
    """A transaction that is rolled back. What is read in it is not kept for other readers."""
    token = _is_tentative.set(True)
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        _is_tentative.reset(token)


_stamp = Prepared(lambda event: Event.objects.filter(pk=event).values_list("stamp"))


def _has_moved_on(event: Event, stamp: str) -> bool:
    if not (current := _stamp(event)):
        raise Http404
    if moved_on := current != [(stamp,)]:
        event.refresh_from_db()
    return moved_on
