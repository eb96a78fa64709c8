"""Who is here and who is playing. Matches and boards follow by themselves, within the same change."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.models import Consent, Person
from registration.readiness import Lack, bars_to_play, lacks, refuse_if_lacking
from registration.services.seats import SEATED, WAITING, reclaim_seats, release_seats
from tournament.changes import Change, change, update_fields
from tournament.models import Game, Staff
from tournament.refusals import Refused


def check_in(*, person: Person, actor: Staff | None, guardian_confirmed: bool = False) -> None:
    with change(person.event, actor) as this:
        this.reload(person)
        if person.checked_in:
            return
        if guardian_confirmed and Lack.CONFIRMATION in lacks(person):
            person.consents.filter(kind=Consent.Kind.GUARDIAN, withdrawn_at=None).update(confirmed_by=actor)
            this.log(PersonAction.GUARDIAN_CONFIRMED, people=[person.number])
        refuse_if_lacking(person, lacks(person))
        update_fields(person, {"checked_in": True, "cancelled": False})
        person.seats.update(to_phone=False)
        this.log(PersonAction.CHECKED_IN, people=[person.number])
        reclaim_seats(this, person)


def undo_check_in(*, person: Person, actor: Staff | None) -> None:
    with change(person.event, actor) as this:
        this.reload(person)
        if person.seats.drawn().exists():
            raise Refused(_("This person has already been drawn. Use “Gone home” instead."))
        if update_fields(person, {"checked_in": False, "away": False}):
            person.seats.update(withdrawn=False)
            this.log(PersonAction.CHECK_IN_UNDONE, people=[person.number])


def cancel(*, person: Person, actor: Staff | None) -> None:
    """Frees the seats. Once the person has been drawn it is leaving, which frees none."""
    with change(person.event, actor) as this:
        this.reload(person)
        if person.seats.drawn().exists():
            go_home(person=person, actor=actor)
        elif update_fields(person, {"checked_in": False, "away": False, "cancelled": True}):
            this.log(PersonAction.CANCELLED, people=[person.number])
            release_seats(this, person.seats.all())


def take_out_of_play(*, person: Person, actor: Staff | None) -> None:
    """For someone checked in who turns out to lack a consent. They keep their seats, and any points."""
    (go_home if person.seats.drawn().exists() else undo_check_in)(person=person, actor=actor)


def go_home(*, person: Person, actor: Staff | None, games: Collection[Game] | None = None) -> None:
    """Leaves those games, or all. The points stay."""
    with change(person.event, actor) as this:
        this.reload(person)
        if not person.checked_in:
            raise Refused(_("This person is not checked in."))
        _set_withdrawn(this, person, games, withdrawn=True)
        waiting = person.seats.filter(status=WAITING)
        release_seats(this, waiting if games is None else waiting.filter(game__in=games))
        if not person.seats.in_play().exists():
            update_fields(person, {"away": False})


def come_back(*, person: Person, actor: Staff | None, games: Collection[Game] | None = None) -> None:
    with change(person.event, actor) as this:
        this.reload(person)
        refuse_if_lacking(person, bars_to_play(person))
        _set_withdrawn(this, person, games, withdrawn=False)
        if games is None and person.checked_in:
            reclaim_seats(this, person)


def set_disqualified(*, person: Person, actor: Staff | None, disqualified: bool) -> None:
    with change(person.event, actor) as this:
        this.reload(person)
        if update_fields(person, {"disqualified": disqualified}):
            this.log(PersonAction.DISQUALIFIED if disqualified else PersonAction.REINSTATED, people=[person.number])


def _set_withdrawn(this: Change, person: Person, games: Collection[Game] | None, *, withdrawn: bool) -> None:
    for seat in person.seats.filter(status=SEATED, withdrawn=not withdrawn).select_related("game"):
        if games is None or seat.game in games:
            update_fields(seat, {"withdrawn": withdrawn})
            this.log(
                PersonAction.GAME_LEFT if withdrawn else PersonAction.CAME_BACK, game=seat.game, people=[person.number]
            )
