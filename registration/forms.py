from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from registration.models import Consent, Person, Wording
from registration.phones import normalise_phone
from registration.services.seats import free_seats
from registration.services.signup import SignUp, is_likely_duplicate
from registration.wording import wordings
from tournament.forms.base import EditForm, LineField, MomentField, OneTimeKeyField
from tournament.limits import MAX_NAME_LENGTH
from tournament.models import Event, Game
from tournament.templatetags import icon

Kind = Consent.Kind
AGES = {"adult": False, "minor": True, "unknown": None}
STAFF_WAYS = [(how.value, how.label) for how in (Consent.How.IN_PERSON, Consent.How.PAPER, Consent.How.EMAIL)]


class PhoneField(LineField):
    widget = forms.TextInput({"type": "tel", "autocomplete": "off"})

    def to_python(self, value: Any) -> str:
        phone = normalise_phone(super().to_python(value))
        if phone is None:
            raise ValidationError(gettext("That is not a phone number. Type nine digits, or + and a country code."))
        return phone


def seats_in_words(left: int | None) -> str:
    if left is None:
        return ""
    if left == 0:
        return gettext("full: waiting list")
    return ngettext("%(count)d free seat", "%(count)d free seats", left) % {"count": left}


class GamesField(forms.TypedMultipleChoiceField):
    """The games that can be joined, each with its free seats."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, free: dict[Game, int | None], **kwargs: Any) -> None:
        chip = '<span class="chip {}">{} {}</span> <small class="soft">{}</small>'
        choices = [
            (game.pk, format_html(chip, game.kind, icon(game.kind), game.name, seats_in_words(left)))
            for game, left in free.items()
        ]
        coerce = {str(game.pk): game for game in free}.__getitem__
        super().__init__(label=_("Games"), choices=choices, coerce=coerce, required=False, **kwargs)


class SignUpForm(forms.Form):
    """What the door and the public form both ask."""

    first_name = LineField(label=_("First name"), max_length=MAX_NAME_LENGTH)
    last_name = LineField(label=_("Surname"), max_length=MAX_NAME_LENGTH)
    phone = PhoneField(label=_("Phone"))
    age = forms.ChoiceField(
        label=_("Age"), choices=[("adult", _("18 or over")), ("minor", _("Under 18"))], widget=forms.RadioSelect
    )
    guardian_name = LineField(label=_("Parent or guardian"), max_length=2 * MAX_NAME_LENGTH, required=False)
    key = OneTimeKeyField()

    def __init__(self, data: QueryDict | None, event: Event, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.event, self.free, self.texts = event, free_seats(event), wordings(event)
        self.fields["games"] = GamesField(self.free)
        for kind in Kind:
            optional = gettext("Optional: not needed to play.") if kind in (Kind.PROMOTION, Kind.IMAGE) else ""
            label = format_html("{}", self.texts[kind])
            self.fields[kind.value] = forms.BooleanField(label=label, required=False, help_text=optional)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("age") != "minor":
            data["guardian_name"], data[Kind.GUARDIAN] = "", False
        elif data[Kind.GUARDIAN] and data.get("guardian_name") == "":
            self.add_error("guardian_name", _("Say who gives the approval."))

    def signup(self) -> SignUp:
        data = self.cleaned_data
        return SignUp(
            **{name: data[name] for name in ("first_name", "last_name", "phone", "games", "key")},
            minor=AGES[data["age"]],
            guardian=data["guardian_name"],
            consents=[kind for kind in Kind if data[kind]],
            signed_up_at=data.get("signed_up_at"),
            exempt=data.get("exempt", False),
        )


class PublicSignUpForm(SignUpForm):
    def clean(self) -> None:
        super().clean()
        needed = [Kind.RULES, Kind.ORGANISING, *([Kind.GUARDIAN] if self.cleaned_data.get("age") == "minor" else [])]
        for kind in needed:
            if not self.cleaned_data[kind]:
                self.add_error(kind, _("This is needed to take part."))


class DoorForm(SignUpForm):
    phone = PhoneField(label=_("Phone (optional)"), required=False)
    age = forms.ChoiceField(
        label=_("Age"),
        choices=[("adult", _("18 or over")), ("minor", _("Under 18")), ("unknown", _("Not known yet"))],
        widget=forms.RadioSelect,
    )
    check_in = forms.BooleanField(label=_("Is here: check in now"), initial=True, required=False)
    how = forms.ChoiceField(label=_("How the consents were given"), choices=STAFF_WAYS)
    signed_up_at = MomentField(
        label=_("Time of sign-up"), required=False, help_text=_("For an e-mail typed in later. Blank means now.")
    )
    exempt = forms.BooleanField(label=_("Admit with fewer games than the rules require"), required=False)
    another_person = forms.BooleanField(label=_("This is someone else: save anyway"), required=False)

    def __init__(self, data: QueryDict | None, event: Event, initial: dict[str, Any], *, may_exempt: bool) -> None:
        super().__init__(data, event, initial)
        self.lookalike: Person | None = None
        self.initial["games"] = [game.pk for game, left in self.free.items() if left != 0]
        self.fields["first_name"].widget.attrs["autofocus"] = not self.is_bound
        if not may_exempt:
            del self.fields["exempt"]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data["check_in"] and data[Kind.ORGANISING] and not data[Kind.RULES]:
            self.add_error(Kind.RULES, _("This is needed to take part."))  # §10.3
        if {"first_name", "last_name", "phone", "key"} <= data.keys():
            typed = Person(first_name=data["first_name"], last_name=data["last_name"], phone=data["phone"])
            others = self.event.people.exclude(key=data["key"]).only("number", "first_name", "last_name", "phone")
            self.lookalike = next((other for other in others if is_likely_duplicate(typed, other)), None)
        if self.lookalike and not data["another_person"]:
            self.add_error("another_person", _("Open the existing entry, or tick this box."))


class PersonForm(EditForm):
    def __init__(self, data: QueryDict | None, person: Person) -> None:
        names = ["first_name", "last_name", "phone", "minor", "guardian", "signed_up_at", "hidden"]
        super().__init__(data, person, names)
        self.fields["phone"] = PhoneField(label=_("Phone"), required=False, show_hidden_initial=True)
        self.initial["phone"] = person.phone_to_read


class ConsentForm(forms.Form):
    kind = forms.ChoiceField(choices=Kind.choices)
    # Blank withdraws the consent.
    how = forms.ChoiceField(choices=Consent.How.choices, required=False)


class WordingForm(forms.Form):
    def __init__(self, data: QueryDict | None, event: Event) -> None:
        super().__init__(data, initial=wordings(event))
        for kind, label in [*Kind.choices, (Wording.NOTICE, _("Privacy notice"))]:
            rows = 18 if kind == Wording.NOTICE else 2
            self.fields[kind] = forms.CharField(
                label=label, required=False, max_length=20_000, widget=forms.Textarea({"rows": rows})
            )

    def texts(self) -> dict[str, str]:
        return {kind: text.replace("\r\n", "\n") for kind, text in self.cleaned_data.items()}
