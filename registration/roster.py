"""The door's list: everyone, with what they lack, in Polish order."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from registration.models import Consent, Person, Seat
from registration.readiness import Lack, Minimum, in_force, lacks
from registration.services.signup import is_likely_duplicate, name_key
from tournament.forms.base import LineField
from tournament.models import Event
from tournament.polish import fold, sort_key


@dataclass
class Entry:
    person: Person
    seats: list[Seat]
    lacks: list[Lack]
    short: bool
    duplicate: bool = False

    @property
    def order(self) -> tuple[object, ...]:
        return (sort_key(self.person.last_name), sort_key(self.person.first_name), self.person.number)

    @property
    def to_phone(self) -> bool:
        return any(seat.to_phone for seat in self.seats)

    @property
    def may_check_in(self) -> bool:
        return not self.person.erased and set(self.lacks) <= {Lack.CONFIRMATION}


def roster(event: Event) -> list[Entry]:
    minimum = Minimum(event)
    people = event.people.prefetch_related("seats__game", "consents")
    entries = [Entry(person, list(person.seats.all()), lacks(person), minimum.is_short(person)) for person in people]
    namesakes = defaultdict(list)
    for entry in entries:
        if not entry.person.cancelled and (key := name_key(entry.person)):
            namesakes[key].append(entry)
    for group in namesakes.values():
        for entry in group:
            entry.duplicate = any(
                other is not entry and is_likely_duplicate(entry.person, other.person) for other in group
            )
    return sorted(entries, key=lambda entry: entry.order)


def without_image_consent(entry: Entry) -> bool:
    return not entry.person.cancelled and Consent.Kind.IMAGE not in in_force(entry.person)


FILTERS: dict[str, tuple[Any, Callable[[Entry], object]]] = {
    "absent": (_("Not checked in"), lambda entry: not (entry.person.checked_in or entry.person.cancelled)),
    "present": (_("Checked in"), lambda entry: entry.person.checked_in),
    "lacking": (_("Anything missing"), lambda entry: entry.lacks or entry.short),
    "consent": (_("Consent missing"), lambda entry: Lack.CONSENT in entry.lacks),
    "guardian": (_("Guardian's approval missing"), lambda entry: {Lack.GUARDIAN, Lack.CONFIRMATION} & {*entry.lacks}),
    "age": (_("Age missing"), lambda entry: Lack.AGE in entry.lacks),
    "short": (_("Too few games"), lambda entry: entry.short),
    "waiting": (_("On a waiting list"), lambda entry: any(s.status == Seat.Status.WAITING for s in entry.seats)),
    "phone": (_("To phone"), lambda entry: entry.to_phone),
    "duplicate": (_("Possible duplicates"), lambda entry: entry.duplicate),
}


class RosterFilter(forms.Form):
    q = LineField(required=False)
    game = forms.TypedChoiceField(required=False, coerce=int, widget=forms.Select({"class": "form-select"}))
    only = forms.ChoiceField(
        required=False,
        choices=[("", _("Everyone")), *((key, label) for key, (label, _test) in FILTERS.items())],
        widget=forms.Select({"class": "form-select"}),
    )

    def __init__(self, data: QueryDict, event: Event) -> None:
        super().__init__(data)
        game: Any = self.fields["game"]
        game.choices = [("", _("All games")), *event.games.values_list("pk", "name")]

    def apply(self, entries: list[Entry]) -> list[Entry]:
        self.is_valid()
        words = fold(self.cleaned_data.get("q", "")).split()
        game, only = self.cleaned_data.get("game"), self.cleaned_data.get("only")
        return [
            entry
            for entry in entries
            if all(_is_found_by(entry.person, word) for word in words)
            and (not game or any(seat.game_id == game for seat in entry.seats))
            and (not only or FILTERS[only][1](entry))
        ]


def _is_found_by(person: Person, word: str) -> bool:
    if word.isdigit():
        return word == str(person.number) or (len(word) >= 3 and word in person.phone)
    return word in fold(f"{person.first_name} {person.last_name}")
