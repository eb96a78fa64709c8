"""How long a person's data lives. Public pages, erasure, copying and seasons all ask here.

An entry is *held* until it is erased or its event's retention date has passed. Only a held entry may name someone
outside its event's staff pages, or be used for another event. The date erases nothing: the organiser is asked to.

Erasing a whole event ends its own entries and no others. A person's own request also reaches the seasons,
through `forget_in_seasons`.
"""

from django.db.models import TextChoices
from django.template import Library
from django.utils.translation import gettext_lazy as _

from registration.models import Consent, Person, PersonKind
from registration.requirements import in_force, needed_to_play
from tournament.hooks import Hook
from tournament.models import Event, Team

register = Library()

# By start number. Such a player would play on under it.
has_matches_left: Hook[[Event, int], bool] = Hook("has_matches_left")
# Called inside the change that erases the person.
forget_in_adjustments: Hook[[list[Person]], None] = Hook("forget_in_adjustments")
forget_in_awards: Hook[[list[Person]], None] = Hook("forget_in_awards")
forget_in_seasons: Hook[[Person], None] = Hook("forget_in_seasons")
keep_teams_in_seasons: Hook[[list[Team]], None] = Hook("keep_teams_in_seasons")


def is_held(entry: Person) -> bool:
    return not (entry.erased or entry.event.is_past_keeping)


def has_personal_data(event: Event) -> bool:
    return event.people.exclude(kind=PersonKind.VACATED).filter(erased=False).exists() or event.fingerprints.exists()


@register.filter
def is_due_for_erasure(event: Event) -> bool:
    return event.is_past_keeping and has_personal_data(event)


class LeftBehind(TextChoices):
    ERASED = "erased", _("Data erased")
    EXPIRED = "expired", _("Past the date for erasing")
    WITHDREW = "withdrew", _("Consent or guardian's approval withdrawn")
    CANCELLED = "cancelled", _("Sign-up cancelled")
    NO_CONSENT = "no_consent", _("No consent for organising in this event")
    NO_APPROVAL = "no_approval", _("Under 18, with no guardian's approval")


def why_left_behind(person: Person) -> LeftBehind | None:
    """None if the entry may start one in a later event. This reads their consents, so prefetch them."""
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
