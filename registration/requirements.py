"""What a person needs in order to play: an age, consents and enough games (§2.2, §4.4).

These read the person's seats, consents and categories, so prefetch them.
"""

from django.db.models import TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from registration.categories import games_required, open_to
from registration.models import Consent, Person, Seat
from tournament.models import Event
from tournament.refusals import Refused


class Missing(TextChoices):
    AGE = "age", _("age not recorded")
    GUARDIAN = "guardian", _("no guardian's approval")
    CONFIRMATION = "confirmation", _("guardian's approval to confirm")
    CONSENT = "consent", _("no consent for organising")


def in_force(person: Person) -> dict[str, Consent]:
    return {consent.kind: consent for consent in person.consents.all() if consent.withdrawn_at is None}


def needed_to_play(minor: bool | None) -> list[Consent.Kind]:
    return [Consent.Kind.ORGANISING, *([Consent.Kind.GUARDIAN] if minor else [])]


def missing_for_check_in(person: Person) -> list[Missing]:
    """What keeps the person from being checked in."""
    consents = in_force(person)
    approval = consents.get(Consent.Kind.GUARDIAN)
    found = {
        Missing.AGE: person.minor is None,
        Missing.GUARDIAN: person.minor and approval is None,
        Missing.CONFIRMATION: person.minor and approval is not None and approval.awaits_confirmation,
        Missing.CONSENT: Consent.Kind.ORGANISING not in consents,
    }
    return [need for need, applies in found.items() if applies]


def missing_for_play(person: Person) -> list[Missing]:
    """What keeps someone checked in out of play. People loaded from a record have no age or consents, and play on."""
    consented_once = person.erased or any(consent.kind == Consent.Kind.ORGANISING for consent in person.consents.all())
    return [
        need
        for need in missing_for_check_in(person)
        if need == Missing.GUARDIAN or (need == Missing.CONSENT and consented_once)
    ]


def refuse_if_missing(person: Person, missing: list[Missing]) -> None:
    if missing:
        reasons = ", ".join(str(need.label) for need in missing)
        raise Refused(gettext("%(name)s cannot play yet: %(reasons)s.") % {"name": person.name, "reasons": reasons})


class GameMinimum:
    """How many games a person must be in, allowing for those that were cancelled, or finished without them."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.cancelled = set(event.games.filter(ended=True, rounds=None).values_list("pk", flat=True))
        self._games = list(event.games.exclude(pk__in=self.cancelled))
        over = Seat.objects.filter(game__event=event).exclude(game__in=event.games_to_join())
        self.missed = set(over.exclude(game__in=self.cancelled).exclude(pk__in=over.drawn()))

    def is_short(self, person: Person) -> bool:
        held = {
            seat.game_id for seat in person.seats.all() if seat.status == Seat.Status.SEATED and seat not in self.missed
        }
        on_offer = len(open_to(self._games, person.categories.all()))
        required = games_required(self.event, on_offer=on_offer, own_cancelled=len(held & self.cancelled))
        return not person.cancelled and len(held - self.cancelled) < (1 if person.exempt else required)
