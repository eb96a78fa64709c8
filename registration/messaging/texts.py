"""What each message says, and who gets it."""

from collections.abc import Iterator

from django.conf import settings
from django.db.models import TextChoices
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from registration.messaging.links import Message
from registration.models import Seat
from registration.privacy.lifetime import LeftBehind, why_left_behind
from registration.roster import RosterRow
from registration.services.seats import place_in_queue
from registration.terms.wording import season_notice
from tournament.events.fees import fees_in_words
from tournament.models import Event
from tournament.web.addresses import address_for_phones
from tournament.web.templatetags import money


class Kind(TextChoices):
    CONFIRMATION = "confirmation", gettext_lazy("Confirmation of the sign-up")
    WAITING = "waiting", gettext_lazy("A place on the waiting list")
    REMINDER = "reminder", gettext_lazy("Reminder")
    # For those who signed up before the privacy notice spoke of the season.
    SEASON = "season", gettext_lazy("About the season")


def kinds_for(event: Event) -> list[Kind]:
    return [kind for kind in Kind if kind != Kind.SEASON or season_notice(event)]


def is_for(kind: Kind, row: RosterRow) -> bool:
    """A consent that has yet to be given stops no message. One that was withdrawn does."""
    may_be_told = why_left_behind(row.person) in (None, LeftBehind.NO_CONSENT, LeftBehind.NO_APPROVAL)
    status = Seat.Status.WAITING if kind == Kind.WAITING else Seat.Status.SEATED
    concerned = kind == Kind.SEASON or (not row.person.disqualified and bool(row.seats_with(status)))
    return may_be_told and not row.person.cancelled and concerned


def compose(kind: Kind, event: Event, row: RosterRow | None = None) -> Message:
    """One person's message or, without a row, one that can go to everyone: it says nothing of any of them."""
    subject = f"{kind.label}: {event.name}"
    if kind == Kind.SEASON:
        contact = event.contact and "{}: {}".format(_("Contact"), event.contact)
        notice = f"{event.name}. {season_notice(event)}"
        return Message(subject, "\n\n".join(filter(None, [_("Hello,"), notice, contact])))
    opening = {
        Kind.CONFIRMATION: _("We confirm your sign-up for “%(event)s”."),
        Kind.WAITING: _("You are on a waiting list for “%(event)s”. We will let you know if a seat comes free."),
        Kind.REMINDER: _("This is a reminder of “%(event)s”. If you cannot come, please let us know."),
    }[kind] % {"event": event.name}
    when = event.starts_at and date_format(timezone.localtime(event.starts_at), "l, j E Y, H:i")
    facts = [(_("When"), when), (_("Where"), event.place)]
    facts += _about(row) if row else [(_("Entry fee"), fees_in_words(event))]
    facts.append((_("Contact"), event.contact))
    lines = "\n".join(f"{label}: {value}" for label, value in facts if value)
    return Message(subject, "\n\n".join(filter(None, [_("Hello,"), opening, lines])))


def _about(row: RosterRow) -> Iterator[tuple[str, str]]:
    person = row.person
    yield _("Player"), person.name
    if person.lineup:
        # Never the partners' names: what is sent cannot be erased.
        is_alone = person.lineup.shares_seat
        yield _("Pair or team"), _("you have signed up alone") if is_alone else person.lineup.own_name
    yield _("Start number"), str(person.start_number)
    yield _("Games"), ", ".join(seat.game.label for seat in row.seats_with(Seat.Status.SEATED))
    for seat in row.seats_with(Seat.Status.WAITING):
        yield seat.game.label, _("number %(place)s on the waiting list") % {"place": place_in_queue(seat)}
    if person.fee:
        yield _("Fee paid") if person.paid else _("Fee to pay"), money(person.fee)
    # A laptop's address leads nowhere from home.
    if not settings.PHONES:
        yield _("Your private page"), address_for_phones(reverse("my_signup", args=[person.token]))
