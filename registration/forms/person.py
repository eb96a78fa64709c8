"""Correcting a sign-up: by staff, or through its private link."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from registration.extras import EXTRA_NAMES, asked_of_people, asked_of_staff
from registration.forms.fields import PhoneField, games_fields, own_name_field
from registration.forms.membership import EditWithMemberships
from registration.models import Consent, Person
from registration.requirements import in_force, partners_of
from registration.services.seats import RELEASED, SEATED, free_seats, place_in_queue
from tournament.lan.masking import keep_behind_masks


class _CorrectionForm(EditWithMemberships):
    def __init__(self, data: QueryDict | None, person: Person, names: list[str], *, needs_phone: bool) -> None:
        super().__init__(data, person, names)
        self.person = person
        if person.is_lineup:
            self.fields["own_name"] = own_name_field(person.event, show_hidden_initial=True)
        else:
            self.fields["phone"] = PhoneField(label=_("Phone"), required=needs_phone, show_hidden_initial=True)
            self.initial["phone"] = person.phone_to_read
            keep_behind_masks(self, "phone", "guardian", *EXTRA_NAMES)


class PersonForm(_CorrectionForm):
    def __init__(self, data: QueryDict | None, person: Person) -> None:
        # What was kept before its switch was turned off can still be read and cleared.
        extras = dict.fromkeys([*asked_of_staff(person.event), *(one for one in EXTRA_NAMES if getattr(person, one))])
        of_player = [] if person.is_member else ["signed_up_at"]
        of_human = ["first_name", "last_name", "phone", "minor", "guardian", *of_player, *extras]
        names = ["own_name", *of_player] if person.is_lineup else of_human
        super().__init__(data, person, [*names, "hidden"], needs_phone=False)
        if not person.is_member:
            self.add_membership_fields(person)

    def clean(self) -> None:
        data = self.cleaned_data
        emptied = "guardian" in self.changed_data and data.get("guardian") == ""
        if emptied and data.get("minor") is not False and Consent.Kind.GUARDIAN in in_force(self.person):
            self.add_error("guardian", _("Say who gives the approval, or withdraw it first."))


class OwnSignUpForm(_CorrectionForm):
    """What the private link may change."""

    def __init__(self, data: QueryDict | None, person: Person) -> None:
        names = ["first_name", "last_name", *asked_of_people(person.event)]
        super().__init__(data, person, names, needs_phone=bool(person.phone))
        self.fields["first_name"].required = self.fields["last_name"].required = True
        # One member does not choose for the others.
        if not partners_of(person):
            self.add_membership_fields(person.player)
            self._add_games(person)

    def _add_games(self, person: Person) -> None:
        free = free_seats(person.event)
        held = {
            seat.game: gettext("you have a seat")
            if seat.status == SEATED
            else gettext("number %(place)s on the waiting list") % {"place": place_in_queue(seat)}
            for seat in person.player.seats.exclude(status=RELEASED).filter(game__in=free).select_related("game")
        }
        self.fields |= games_fields(person.event, free, notes=held, exempt=person.player.exempt)
        self.initial["games"] = [game.pk for game in held]

    def edits(self) -> dict[str, Any]:
        return super().edits() | {"games": self.cleaned_data.get("games")}
