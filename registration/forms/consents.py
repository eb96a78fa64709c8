"""Asking for an age and consents, in the event's wording."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import escape
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from registration.models import Consent, Person
from registration.requirements import in_force, needed_to_play
from registration.terms.wording import seal, unseal, wordings
from tournament.lan.masking import keep_behind_masks
from tournament.limits import MAX_NAME_LENGTH
from tournament.models import Event
from tournament.web.forms import LineField

Kind = Consent.Kind
AGES = {"adult": False, "minor": True, "unknown": None}
AGE_CHOICES = [("adult", _("18 or over")), ("minor", _("Under 18")), ("unknown", _("Not known yet"))]
OPTIONAL = (Kind.PROMOTION, Kind.IMAGE)
OUT_OF_DATE = _("This page was out of date, so nothing was saved. Read the consents and send it again.")
STAFF_WAYS = [(how.value, how.label) for how in (Consent.How.IN_PERSON, Consent.How.PAPER, Consent.How.EMAIL)]


def age_choice(minor: bool | None) -> str:
    return next(choice for choice, value in AGES.items() if value is minor)


class ShownWordingForm(forms.Form):
    """Holds the consents' `texts`, and posts them back in `sealed`, so that a consent records what was shown."""

    def __init__(
        self, data: QueryDict | None, event: Event, *, within: "ShownWordingForm | None" = None, **kwargs: Any
    ) -> None:
        """A form that is a part of another shows the texts of the one that it is `within`."""
        super().__init__(data, **kwargs)
        self.event = event
        self._shown: dict[str, str] | None = within.texts if within else unseal(event, self.data.get("shown", ""))
        self.in_force: dict[str, str] = within.in_force if within else wordings(event)
        self.texts: dict[str, str] = self.in_force | (self._shown or {})

    @property
    def sealed(self) -> str:
        return seal(self.event, self.texts)

    def clean(self) -> None:
        if self._shown is None:
            self.add_error(None, OUT_OF_DATE)


class AgeAndConsentsForm(ShownWordingForm):
    """A box for each of those consents, in the event's wording. None is ticked in advance."""

    age = forms.ChoiceField(label=_("Age"), choices=AGE_CHOICES[:2], widget=forms.RadioSelect)
    guardian_name = LineField(label=_("Parent or guardian"), max_length=2 * MAX_NAME_LENGTH, required=False)

    def __init__(
        self, data: QueryDict | None, event: Event, kinds: Iterable[str], initial: dict[str, Any], **kwargs: Any
    ) -> None:
        super().__init__(data, event, initial=initial, **kwargs)
        keep_behind_masks(self, "phone", "guardian_name")
        for kind in kinds:
            optional = gettext("Optional: not needed to play.") if kind in OPTIONAL else ""
            self.fields[kind] = forms.BooleanField(label=escape(self.texts[kind]), required=False, help_text=optional)

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data.get("age") != "minor":
            data["guardian_name"], data[Kind.GUARDIAN] = "", False
        elif data.get(Kind.GUARDIAN) and data.get("guardian_name") == "":
            self.add_error("guardian_name", _("Say who gives the approval."))

    def require_what_play_needs(self, *more: str) -> None:
        minor = self.cleaned_data.get("age") == "minor"
        # In the page's order, since the cursor goes to the first fault.
        for kind in sorted([*more, *needed_to_play(minor)], key=lambda kind: kind != Kind.GUARDIAN):
            if kind in self.fields and not self.cleaned_data[kind]:
                self.add_error(kind, _("This is needed to take part."))

    def consents_given(self) -> list[str]:
        return [kind for kind in Kind.values if self.cleaned_data.get(kind)]


class CompletionForm(AgeAndConsentsForm):
    """Whatever a sign-up left out, asked at the door in one go."""

    how = forms.ChoiceField(label=_("How the consents were given"), choices=STAFF_WAYS)

    def __init__(self, data: QueryDict | None, person: Person) -> None:
        given = [kind for kind, consent in in_force(person).items() if not consent.awaits_confirmation]
        kinds = [kind for kind in Kind.values if kind not in given]
        super().__init__(data, person.event, kinds, {"age": age_choice(person.minor), "guardian_name": person.guardian})
        self.fields["age"].disabled = person.minor is not None
        if Kind.RULES in self.fields:
            self.fields[Kind.RULES].help_text = _("Ask for this too. Its lack does not stop the check-in.")  # §10.3

    def clean(self) -> None:
        super().clean()
        self.require_what_play_needs()
        if self.fields["age"].disabled and self.data.get("age", self.initial["age"]) != self.initial["age"]:
            self.add_error(
                "age", _("Someone else has just recorded this age. If it is wrong, change it in the details.")
            )


class ConsentForm(forms.Form):
    kind = forms.ChoiceField(choices=Kind.choices)
    # Blank withdraws the consent.
    how = forms.ChoiceField(choices=Consent.How.choices, required=False)
    guardian_name = LineField(max_length=2 * MAX_NAME_LENGTH, required=False)
