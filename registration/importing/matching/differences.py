"""How a row differs from an earlier row, or from someone already signed up. What a row leaves open is no difference."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NamedTuple

from registration.importing.entries import Entry
from registration.models import Consent, Person
from registration.readiness import in_force
from tournament.polish import fold


class Difference(NamedTuple):
    # "name", "guardian_name", another field of Entry, or a kind of consent.
    about: str
    before: Any
    after: Any

    @property
    def withdraws(self) -> bool:
        return self.about in Consent.Kind.values and not self.after


def between_rows(earlier: Entry, later: Entry) -> list[Difference]:
    found = []
    if _is_respelt(earlier.name, later.name):
        found.append(Difference("name", earlier.name, later.name))
    for about in ("phone", "minor", "guardian", "games", "categories", "team"):
        before, after = getattr(earlier, about), getattr(later, about)
        if after not in (None, "", [], before):
            # "guardian" is also a kind of consent.
            found.append(Difference("guardian_name" if about == "guardian" else about, before, after))
    for kind in Consent.Kind.values:
        given = kind in earlier.consents
        if kind in ((*later.refused, *later.unticked) if given else later.consents):
            found.append(Difference(kind, given, not given))
    return found


def from_person(person: Person, entry: Entry, *, games: Collection[str]) -> list[Difference]:
    """How a row differs from someone signed up. `games` are those that can still be joined, in the event's order."""
    consents = in_force(person)
    held = {seat.game.name for seat in person.seats.all() if seat.is_wanted}
    known = Entry(
        0,
        **{name: getattr(person, name) for name in ("first_name", "last_name", "phone", "minor", "guardian")},
        games=[name for name in games if name in held],
        consents=list(consents),
        categories=[category.name for category in person.categories.all()],
        team=person.team.name if person.team else "",
    )
    found = between_rows(known, replace(entry, games=[name for name in games if name in entry.games]))
    return [difference for difference in found if not _is_outdated(difference, person, entry)]


def _is_outdated(difference: Difference, person: Person, entry: Entry) -> bool:
    """Whether the person has said otherwise since, which an old list imported again must not undo."""
    if difference.withdraws:
        consent = in_force(person)[difference.about]
        # The export writes such an approval as neither yes nor no.
        return consent.awaits_confirmation or (difference.about in entry.unticked and consent.how != Consent.How.IMPORT)
    withdrawals = [c.withdrawn_at for c in person.consents.all() if c.kind == difference.about and c.withdrawn_at]
    return bool(withdrawals) and (entry.signed_up_at is None or entry.signed_up_at < max(withdrawals))


def _is_respelt(before: str, after: str) -> bool:
    """Whether a name was corrected. Capitals, another apostrophe and lost accents do not count."""
    before, after = (re.sub("[’‘ʼ`´]", "'", name).casefold() for name in (before, after))
    return after not in (before, fold(before))
