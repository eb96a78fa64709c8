"""The further texts that an event may keep on a person.

Each is declared here once. The forms, the notice, masking, copying, a person's download and erasure all walk this list.
"""

from typing import NamedTuple

from tournament.models import Event


class Extra(NamedTuple):
    # The field of `Person`. The event's switch is called "asks_" and this.
    name: str
    # People give it themselves, and it holds for a later event. Any other is by staff, for this event alone.
    is_their_own: bool


EXTRAS = (Extra("email", is_their_own=True), Extra("town", is_their_own=True), Extra("note", is_their_own=False))
EXTRA_NAMES = tuple(extra.name for extra in EXTRAS)
SWITCHES = tuple(f"asks_{name}" for name in EXTRA_NAMES)


def asked_of_people(event: Event) -> list[str]:
    return [extra.name for extra in EXTRAS if extra.is_their_own and getattr(event, f"asks_{extra.name}")]


def asked_of_staff(event: Event) -> list[str]:
    """All the fields that the event has turned on. The tick for the fee names nobody, so erasure leaves it."""
    names = [name for name in EXTRA_NAMES if getattr(event, f"asks_{name}")]
    return names if event.fee is None else [*names, "paid"]
