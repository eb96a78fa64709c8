"""What cancelling a sign-up, or withdrawing a consent that play needs, will do, in words for staff and players."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from registration.models import Consent, Person, Seat
from registration.readiness import in_force, needed_to_play


@dataclass(frozen=True)
class Confirmation:
    """A page that says what an action will do, and asks whether to go on."""

    title: str
    effects: list[str]
    button: str
    # What the button posts.
    field: str
    value: str


def cancelling(person: Person) -> Confirmation | None:
    """The question to ask first, or None if the sign-up is already cancelled."""
    if person.cancelled:
        return None
    if person.seats.drawn().exists():
        return Confirmation(_("Leave the tournament?"), _leaving_play(person), _("Leave every game"), "cancel", "yes")
    seats, effects = person.seats.select_related("game"), []
    if seated := seats.filter(status=Seat.Status.SEATED):
        effects.append(_("These seats are given up at once: %(games)s.") % {"games": _games(list(seated))})
    if wanted := seated.filter(game__seats__status=Seat.Status.WAITING).distinct():
        effects.append(_("Someone who is waiting gets the seat in: %(games)s.") % {"games": _games(list(wanted))})
    if waiting := seats.filter(status=Seat.Status.WAITING):
        effects.append(_("The place on the waiting list is given up in: %(games)s.") % {"games": _games(list(waiting))})
    effects.append(_("Checking in at the door brings the sign-up back, but only with the seats that are still free."))
    return Confirmation(_("Cancel the sign-up?"), effects, _("Cancel the sign-up"), "cancel", "yes")


def withdrawing(person: Person, kind: str) -> Confirmation | None:
    """The question to ask first, or None if that consent is not in force or play does not need it."""
    if not (kind in needed_to_play(person.minor) and kind in in_force(person)):
        return None
    if not person.checked_in:
        effects = [_("Without it nobody can be checked in or play. The seats are kept for now.")]
    elif person.seats.drawn().exists():
        effects = [
            *_leaving_play(person),
            _("Public pages show the start number in place of the name."),
            _("Agreeing again does not undo any of this."),
        ]
    else:
        effects = [_("The check-in is undone. Playing will take this consent again, and a new check-in at the door.")]
    title = _("Withdraw “%(kind)s”?") % {"kind": Consent.Kind(kind).label}
    return Confirmation(title, effects, _("Withdraw"), "kind", kind)


def _leaving_play(person: Person) -> list[str]:
    playing = person.seats.in_play().filter(game__in=person.event.games_to_join()).select_related("game")
    if not playing:
        return [_("The points won so far stay.")]
    return [
        _("Play ends at once in: %(games)s.") % {"games": _games(list(playing))},
        _("Every match that is drawn and not finished is lost by walkover, even one under way."),
        _("The points won so far stay."),
        _("Only staff can bring a player back, and a walkover may then stand."),
    ]


def _games(seats: list[Seat]) -> str:
    return ", ".join(seat.game.label for seat in seats)
