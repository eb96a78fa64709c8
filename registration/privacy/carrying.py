"""Whose entry may start one in a later event. This reads their consents, so prefetch them."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from registration.models import Consent, Person
from registration.privacy.lifetime import is_held
from registration.requirements import in_force, needed_to_play


class LeftBehind(TextChoices):
    ERASED = "erased", _("Data erased")
    EXPIRED = "expired", _("Past the date for erasing")
    WITHDREW = "withdrew", _("Consent or guardian's approval withdrawn")
    CANCELLED = "cancelled", _("Sign-up cancelled")
    NO_CONSENT = "no_consent", _("No consent for organising in this event")
    NO_APPROVAL = "no_approval", _("Under 18, with no guardian's approval")


def why_left_behind(person: Person) -> LeftBehind | None:
    """None if the entry may be carried over."""
    missing = set(needed_to_play(person.minor)).difference(in_force(person))
    reasons = {
        LeftBehind.ERASED: person.erased,
        LeftBehind.EXPIRED: not is_held(person),
        LeftBehind.WITHDREW: any(consent.kind in missing for consent in person.consents.all()),
        LeftBehind.CANCELLED: person.cancelled,
        LeftBehind.NO_CONSENT: Consent.Kind.ORGANISING in missing,
        LeftBehind.NO_APPROVAL: Consent.Kind.GUARDIAN in missing,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)
