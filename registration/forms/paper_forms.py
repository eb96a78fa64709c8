"""Typing in a pile of signed paper forms."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from registration.forms.consents import AGES, OPTIONAL, Kind, ShownWordingForm
from registration.models import Person
from registration.requirements import in_force
from registration.services.consents import PaperForm
from tournament.limits import MAX_NAME_LENGTH
from tournament.models import Event
from tournament.web.forms import LineField


class PaperFormsForm(ShownWordingForm):
    """A row for each person's signed form. No optional consent is ticked in advance."""

    age = forms.ChoiceField(
        label=_("Those whose age is not recorded are all"),
        choices=[("minor", _("Under 18")), ("adult", _("18 or over"))],
        widget=forms.RadioSelect,
        required=False,
    )
    check_in = forms.BooleanField(label=_("They are here: check them in too"), required=False)

    def __init__(self, data: QueryDict | None, event: Event, people: Sequence[Person]) -> None:
        super().__init__(data, event)
        self.people = people
        self.asks_age = any(person.minor is None for person in people)
        for person in people:
            if person.minor is not False and not person.guardian:
                name = LineField(max_length=2 * MAX_NAME_LENGTH, required=False)
                name.widget.attrs["placeholder"] = _("Parent or guardian")
                self._add(person, Kind.GUARDIAN, name, "form-control form-control-sm")
            decided = {consent.kind for consent in person.consents.all()}
            for kind in OPTIONAL:
                if kind not in decided:
                    self._add(person, kind, forms.BooleanField(required=False), "form-check-input")

    def _add(self, person: Person, kind: Kind, field: forms.Field, classes: str) -> None:
        field.widget.attrs |= {"class": classes, "aria-label": f"{person.name}: {kind.label}", "data-column": kind}
        self.fields[f"{kind}-{person.number}"] = field

    def rows(self) -> Iterator[dict[str, Any]]:
        boxes = {box.name: box for box in self}
        for person in self.people:
            given = in_force(person)
            withdrawn = {consent.kind for consent in person.consents.all()} - given.keys()
            yield {
                "person": person,
                "guardian": boxes.get(f"{Kind.GUARDIAN}-{person.number}"),
                "optional": [(kind.label, boxes.get(f"{kind}-{person.number}"), kind in given) for kind in OPTIONAL],
                "withdrawn": [Kind(kind).label for kind in sorted(withdrawn)],
            }

    def paper_forms(self) -> list[PaperForm]:
        data = self.cleaned_data
        return [
            PaperForm(
                person=person,
                minor=AGES.get(data["age"]),
                guardian=data.get(f"{Kind.GUARDIAN}-{person.number}", ""),
                optional=[kind for kind in OPTIONAL if data.get(f"{kind}-{person.number}")],
            )
            for person in self.people
        ]
