"""Signing up, at the door or online."""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from registration.categories import categories_for_age, has_age_band
from registration.forms.consents import STAFF_WAYS, Kind
from registration.forms.fields import PhoneField, games_fields, own_name_field, seats_in_words, seats_line
from registration.forms.humans import HumanForm, MemberForm
from registration.forms.membership import membership_fields
from registration.identity import is_likely_duplicate
from registration.models import Person
from registration.roster import namesakes_of
from registration.services.seats import FreeSeats, free_seats, no_game_to_join
from registration.services.signup import SignUp
from tournament.events.fees import fees_in_words
from tournament.limits import ADULT_AGE, OLDEST
from tournament.models import Event
from tournament.web.forms import MomentField, OneTimeKeyField

# The fields of a `SignUp` that a form may have, under the same names.
_CHOICES = ("key", "categories", "team", "signed_up_at", "exempt", "own_name")


class SignUpForm(HumanForm):
    """What the door and the public form both ask. Its own fields are a lineup's first member's."""

    key = OneTimeKeyField()

    def __init__(self, data: QueryDict | None, event: Event, initial: dict[str, Any], *, by_staff: bool) -> None:
        super().__init__(data, event, initial, by_staff=by_staff)
        self.free = free_seats(event)
        self.why_closed = "" if self.free else no_game_to_join(event)
        for_one = _("full, but for someone who comes alone")
        notes = {game: str(for_one) for game, left in self.free.items() if left == 0 and self.free.spare[game]}
        self.fields |= games_fields(event, self.free, notes=notes) | membership_fields(event)
        self.fees = fees_in_words(event)
        # With no field for games, there is nothing else to say that the sign-up will be a wait.
        self.full_games = [
            (game, notes.get(game)) for game, left in self.free.items() if left == 0 and "games" not in self.fields
        ]
        self.places = [
            MemberForm(data, event, by_staff=by_staff, within=self, prefix=f"member{place}")
            for place in range(2, event.most_members + 1)
        ]
        self.partners = [place for place in self.places if not place.is_blank]
        for place in self.places:
            place.is_bound = place in self.partners
        if event.members:
            self.fields["own_name"] = own_name_field(event)
        # One member's age does not say which category a lineup is in.
        self._banded = [] if event.members else list(filter(has_age_band, event.categories.all()))
        if self._banded:
            self.fields["age"].required = False
            self.fields["years"] = forms.IntegerField(
                label=_("Age in years"),
                min_value=0,
                max_value=OLDEST,
                required=False,
                help_text=_("It picks the category, and is not kept."),
            )

    def needed_places(self) -> list[MemberForm]:
        return self.places[: self.event.least_members - 1]

    def reserve_places(self) -> list[MemberForm]:
        return self.places[self.event.least_members - 1 :]

    def has_reserves(self) -> bool:
        return any(place in self.partners for place in self.reserve_places())

    def clean(self) -> None:
        if self._banded:
            self._apply_years()
        super().clean()
        for partner in self.partners:
            partner.relative = self.as_typed()
            partner.full_clean()
        self.check_humans([self, *self.partners])
        faults = [partner[name] for partner in self.partners for name in partner.errors if name in partner.fields]
        if faults:
            self.add_error(None, _("Not saved yet: see what is marked below."))
            self.fields["first_name"].widget.attrs["autofocus"] = False
            faults[0].field.widget.attrs["autofocus"] = True

    def check_humans(self, humans: list[HumanForm]) -> None:
        """Adds the errors that depend on where the form is filled in."""
        raise NotImplementedError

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
        choices = {name: data[name] for name in _CHOICES if name in data}
        members = [human.details() for human in (self, *self.partners)]
        return SignUp(members=members, games=data.get("games", []), **choices)


class PublicSignUpForm(SignUpForm):
    phone = PhoneField(label=_("Phone"))

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        super().__init__(data, event, {}, by_staff=False)

    def check_humans(self, humans: list[HumanForm]) -> None:
        """The others may agree later, by their own links: nobody should have to tick a box for them."""
        self.require_what_play_needs(Kind.RULES)


class AtTheDoor(forms.Form):
    """What staff say of those whom they type in."""

    check_in = forms.BooleanField(label=_("Is here: check in now"), initial=True, required=False)
    how = forms.ChoiceField(label=_("How the consents were given"), choices=STAFF_WAYS)
    another_person = forms.BooleanField(label=_("This is someone else: save anyway"), required=False)
    event: Event
    lookalikes: Iterable[Person] = ()

    def check_humans(self, humans: list[HumanForm]) -> None:
        data = self.cleaned_data
        if data["check_in"]:
            for human in humans:
                human.require_rules_to_check_in()
        if "key" in data:
            typed = [human.as_typed() for human in humans]
            others = [
                other
                for other in namesakes_of(self.event, typed)
                if not other.removed and data["key"] not in (other.key, other.player.key)
            ]
            self.lookalikes = [other for other in others if any(is_likely_duplicate(one, other) for one in typed)]
        if self.lookalikes and not data["another_person"]:
            self.add_error("another_person", _("Open the existing entry, or tick this box."))


class DoorForm(AtTheDoor, SignUpForm):
    signed_up_at = MomentField(
        label=_("Time of sign-up"), required=False, help_text=_("For an e-mail typed in later. Blank means now.")
    )
    exempt = forms.BooleanField(label=_("Admit with fewer games than the rules require"), required=False)
    # The e-mail that is being typed in. It is shown beside the form, and never stored.
    email_text = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, event: Event, initial: dict[str, Any], *, may_exempt: bool) -> None:
        super().__init__(data, event, initial, by_staff=True)
        self.initial.setdefault(
            "games", [game.pk for game, left in self.free.items() if left != 0 and not game.category_id]
        )
        self.fields["first_name"].widget.attrs["autofocus"] = True
        if event.members:
            self.fields["check_in"].label = _("They are here: check in now")
        if not may_exempt:
            del self.fields["exempt"]

    def outline(self, free: FreeSeats | None = None) -> str:
        """A digest of all that a blank form shows but its key and the counts of free seats."""
        free = self.free if free is None else free
        games = [
            (game.pk, game.label, game.category_id, left == 0 and [free.spare[game]]) for game, left in free.items()
        ]
        fields = [
            (name, str(field.help_text), name != "games" and getattr(field, "choices", None))
            for name, field in self.fields.items()
        ]
        shown = [self.in_force, self.fees, self.event.members, self.event.is_ahead, games, fields]
        return sha256(json.dumps(shown, default=str).encode()).hexdigest()

    def seats_to_show(self) -> list[str] | None:
        """After saving: the lines about free seats that bring the sender's form up to date. None if it takes more."""
        is_limited = any(left is not None for left in self.free.values())
        free = free_seats(self.event) if is_limited else self.free
        if self.data.get("outline") != self.outline(free):
            return None
        return [seats_line(game, seats_in_words(left)) for game, left in free.items() if left != 0]


class NewMemberForm(AtTheDoor, MemberForm):
    """A member who joins a lineup later, or takes another's place."""

    key = OneTimeKeyField()

    def __init__(self, data: QueryDict | None, lineup: Person, relative: Person | None) -> None:
        super().__init__(data, lineup.event, by_staff=True)
        self.relative = relative
        self.initial["check_in"] = lineup.checked_in or lineup.at_door
        self.fields["first_name"].widget.attrs["autofocus"] = True
        if relative:
            self.fields["family"].label = _("Same family as %(name)s") % {"name": relative.name}
        else:
            self.fields["family"].widget = forms.HiddenInput()

    def clean(self) -> None:
        super().clean()
        self.check_humans([self])
