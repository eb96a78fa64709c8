"""Signing up, at the door or online."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from registration.categories import categories_for_age, has_age_band
from registration.extras import EXTRA_NAMES, asked_of_people, asked_of_staff
from registration.forms.consents import AGE_CHOICES, AGES, STAFF_WAYS, AgeAndConsentsForm, Kind
from registration.forms.fields import PhoneField, extra_fields, games_fields
from registration.forms.membership import group_fields
from registration.identity import is_likely_duplicate
from registration.models import Person
from registration.services.seats import free_seats, no_game_to_join
from registration.services.signup import SignUp
from tournament.events.fees import fees_in_words
from tournament.lan.masking import keep_behind_masks
from tournament.limits import ADULT_AGE, MAX_NAME_LENGTH, OLDEST
from tournament.models import Event
from tournament.web.forms import LineField, MomentField, OneTimeKeyField


class SignUpForm(AgeAndConsentsForm):
    """What the door and the public form both ask."""

    first_name = LineField(label=_("First name"), max_length=MAX_NAME_LENGTH)
    last_name = LineField(label=_("Surname"), max_length=MAX_NAME_LENGTH)
    phone = PhoneField(label=_("Phone"))
    key = OneTimeKeyField()
    extras_asked = staticmethod(asked_of_people)

    def __init__(self, data: QueryDict | None, event: Event, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, event, Kind.values, initial or {})
        self.free = free_seats(event)
        self.why_closed = "" if self.free else no_game_to_join(event)
        self.fields |= games_fields(event, self.free) | group_fields(event)
        self._extras, self.fees = self.extras_asked(event), fees_in_words(event)
        self.fields |= extra_fields(self._extras)
        keep_behind_masks(self, *EXTRA_NAMES)
        # With no field for games, there is nothing else to say that the sign-up will be a wait.
        self.full_games = [] if "games" in self.fields else [game for game, left in self.free.items() if left == 0]
        self._banded = list(filter(has_age_band, event.categories.all()))
        if self._banded:
            self.fields["age"].required = False
            self.fields["years"] = forms.IntegerField(
                label=_("Age in years"),
                min_value=0,
                max_value=OLDEST,
                required=False,
                help_text=_("It picks the category, and is not kept."),
            )

    def extra_boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self._extras if name in EXTRA_NAMES]

    def clean(self) -> None:
        if self._banded:
            self._apply_years()
        super().clean()

    def _apply_years(self) -> None:
        """Lets an age in years answer both "under 18?" and the categories that have a band."""
        data = self.cleaned_data
        if (years := data.get("years")) is None:
            if data.get("age") == "":
                self.add_error("age", self.fields["age"].error_messages["required"])
            return
        age = "minor" if years < ADULT_AGE else "adult"
        if data.get("age") in ("", "unknown", age):
            data["age"] = age
        else:
            self.add_error("age", _("This does not agree with the age in years."))
        fitting, chosen = categories_for_age(self._banded, years), data.get("categories", [])
        if wrong := [category.name for category in chosen if category in self._banded and category not in fitting]:
            self.add_error("categories", _("The age in years does not fit: %(names)s.") % {"names": ", ".join(wrong)})
        elif "categories" in data and not set(chosen) & set(fitting):
            data["categories"] = [*chosen, *fitting]

    def signup(self) -> SignUp:
        data = self.cleaned_data
        return SignUp(
            **{name: data[name] for name in ("first_name", "last_name", "phone", "key", *self._extras)},
            games=data.get("games", []),
            categories=data.get("categories", []),
            team=data.get("team"),
            minor=AGES[data["age"]],
            guardian=data["guardian_name"],
            consents=self.consents_given(),
            signed_up_at=data.get("signed_up_at"),
            exempt=data.get("exempt", False),
            shown=self.texts,
        )


class PublicSignUpForm(SignUpForm):
    def extra_boxes(self) -> list[forms.BoundField]:
        boxes = super().extra_boxes()
        for box in boxes:
            box.label = _("%(label)s (optional)") % {"label": box.label}
        return boxes

    def clean(self) -> None:
        super().clean()
        self.require_what_play_needs(Kind.RULES)


class DoorForm(SignUpForm):
    phone = PhoneField(label=_("Phone (optional)"), required=False)
    age = forms.ChoiceField(label=_("Age"), choices=AGE_CHOICES, widget=forms.RadioSelect)
    check_in = forms.BooleanField(label=_("Is here: check in now"), initial=True, required=False)
    how = forms.ChoiceField(label=_("How the consents were given"), choices=STAFF_WAYS)
    signed_up_at = MomentField(
        label=_("Time of sign-up"), required=False, help_text=_("For an e-mail typed in later. Blank means now.")
    )
    exempt = forms.BooleanField(label=_("Admit with fewer games than the rules require"), required=False)
    # The e-mail that is being typed in. It is shown beside the form, and never stored.
    email_text = forms.CharField(required=False, widget=forms.HiddenInput)
    another_person = forms.BooleanField(label=_("This is someone else: save anyway"), required=False)
    extras_asked = staticmethod(asked_of_staff)

    def __init__(self, data: QueryDict | None, event: Event, initial: dict[str, Any], *, may_exempt: bool) -> None:
        super().__init__(data, event, initial)
        self.lookalike: Person | None = None
        self.initial.setdefault(
            "games", [game.pk for game, left in self.free.items() if left != 0 and not game.category_id]
        )
        self.fields["first_name"].widget.attrs["autofocus"] = True
        if not may_exempt:
            del self.fields["exempt"]

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if data["check_in"] and data[Kind.ORGANISING] and not data[Kind.RULES]:
            self.add_error(Kind.RULES, _("This is needed to take part."))  # §10.3
        if {"first_name", "last_name", "phone", "key"} <= data.keys():
            typed = Person(first_name=data["first_name"], last_name=data["last_name"], phone=data["phone"])
            typed.minor = AGES.get(data.get("age", ""))
            others = self.event.people.humans().exclude(key=data["key"]).select_related("team")
            self.lookalike = next((other for other in others if is_likely_duplicate(typed, other)), None)
        if self.lookalike and not data["another_person"]:
            self.add_error("another_person", _("Open the existing entry, or tick this box."))
