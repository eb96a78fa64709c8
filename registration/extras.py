"""The further texts that an event may keep on a person.

Each is declared here once. The forms, the notice, masking, copying, a person's download and erasure all walk this list.
"""

from tournament.models import Event

# Fields of `Person`. People give these themselves, and they hold for a later event.
_THEIR_OWN = ("email", "town")
# Any other is by staff, for this event alone.
EXTRA_NAMES = (*_THEIR_OWN, "note")
SWITCHES = tuple(f"asks_{name}" for name in EXTRA_NAMES)


def asked_of_people(event: Event) -> list[str]:
    return [name for name in _THEIR_OWN if getattr(event, f"asks_{name}")]


def asked_of_staff(event: Event) -> list[str]:
    """All the fields that the event has turned on. The tick for the fee names nobody, so erasure leaves it."""
    names = [name for name in EXTRA_NAMES if getattr(event, f"asks_{name}")]
    return names if event.fee is None else [*names, "paid"]
