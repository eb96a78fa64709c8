"""Who is here and who is playing. Matches and boards follow by themselves, within the same change."""

from collections.abc import Collection, Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.models import Consent, Person, Seat, SeatQuerySet
from registration.naming import seems_to_name
from registration.requirements import (
    Missing,
    able_members,
    missing_for_check_in,
    missing_for_play,
    refuse_if_missing,
    require_player,
)
from registration.services.seats import RELEASED, SEATED, WAITING, reclaim_seats, release_seats, undo_cancelling
from tournament.changes import Change, change, change_to, update_fields
from tournament.models import Event, Game, Staff
from tournament.refusals import Refused

NOT_HERE = dict.fromkeys(("checked_in", "at_door", "away", "gone"), False)


def check_in(*, person: Person, actor: Staff | None, guardian_confirmed: bool = False) -> None:
    with change_to(person, actor) as this:
        if person.checked_in:
            return
        if person.removed:
            raise Refused(_("This person has been taken off their pair or team."))
        if guardian_confirmed:
            confirm_guardians(this, [person])
        refuse_if_missing(person, missing_for_check_in(person))
        _let_in(this, [person])


def _let_in(this: Change, people: Collection[Person]) -> None:
    if this.event.members:
        people = _with_their_lineups(this, people)
    this.event.people.filter(pk__in=[person.pk for person in people]).update(
        checked_in=True, at_door=False, cancelled=False
    )
    seats = Seat.objects.filter(person__in=people)
    theirs = list(seats.values_list("person", "status", "to_phone"))
    if any(to_phone for _pk, _status, to_phone in theirs):
        seats.update(to_phone=False)
    released = {pk for pk, status, _to_phone in theirs if status == RELEASED}
    for person in people:
        person.checked_in, person.at_door, person.cancelled = True, False, False
        this.log(PersonAction.CHECKED_IN, people=[person.number])
        if person.pk in released:
            reclaim_seats(this, person)


def _with_their_lineups(this: Change, people: Collection[Person]) -> list[Person]:
    """A lineup brings its members who lack nothing, and the member who makes up the least brings the lineup.

    Any other member shows that their lineup is at the door.
    """
    coming, at_door = {person.pk: person for person in people}, []
    concerned = this.event.people.lineups().filter(pk__in={person.lineup_id or person.pk for person in people})
    for lineup in concerned.prefetch_related("members__consents"):
        if lineup.cancelled:
            undo_cancelling(lineup)
            reclaim_seats(this, lineup)
        able = able_members(lineup)
        if lineup.pk in coming:
            coming |= {one.pk: one for one in able if not one.checked_in and one.pk not in coming}
        elif not lineup.checked_in:
            if sum(one.checked_in or one.pk in coming for one in able) >= this.event.least_members:
                coming[lineup.pk] = lineup
            else:
                at_door.append(lineup.pk)
    this.event.people.filter(pk__in=at_door).update(at_door=True)
    return list(coming.values())


def confirm_guardians(this: Change, people: Collection[Person]) -> None:
    """Confirms those of their approvals that were given online."""
    waiting = [person for person in people if Missing.CONFIRMATION in missing_for_check_in(person)]
    approvals = Consent.objects.filter(person__in=waiting, kind=Consent.Kind.GUARDIAN, withdrawn_at=None)
    approvals.update(confirmed_by=this.actor)
    for person in waiting:
        this.log(PersonAction.GUARDIAN_CONFIRMED, people=[person.number])


def note_at_door(*, person: Person, actor: Staff | None) -> None:
    """Records that someone who cannot be checked in yet is in the hall, which keeps their seats from release."""
    with change_to(person, actor) as this:
        if person.lineup and not person.removed:
            note_at_door(person=person.lineup, actor=actor)
        elif not (person.checked_in or person.cancelled or person.erased) and update_fields(person, {"at_door": True}):
            this.log(PersonAction.AT_DOOR, people=[person.number])


def left_out_as(person: Person) -> str:
    """Why an action for many people passes this one over, or "". Bringing someone back is a decision of its own."""
    if person.erased:
        return _("data erased")
    if person.cancelled:
        return _("sign-up cancelled")
    return _("disqualified") if person.disqualified else ""


def taking_part(this: Change, people: Collection[Person]) -> dict[int, Person]:
    """Those whom an action for many concerns, by key. They are read again under the lock, with their consents."""
    read = ["consents", *(["members__consents"] if this.event.members else [])]
    current = this.event.people.prefetch_related(*read).in_bulk([person.pk for person in people])
    return {person.pk: current[person.pk] for person in people if not left_out_as(current[person.pk])}


def check_in_many(*, event: Event, actor: Staff | None, people: Collection[Person]) -> list[Person]:
    """Checks in those who lack nothing. Returns those who lack something, and notes that they are in the hall."""
    with change(event, actor) as this:
        current = taking_part(this, people)
        absent = [person for person in current.values() if not person.checked_in]
        _let_in(this, [person for person in absent if not missing_for_check_in(person)])
        held_up = [person for person in absent if not person.checked_in]
        for person in held_up:
            if not person.at_door:
                this.log(PersonAction.AT_DOOR, people=[person.number])
        if waiting := [person.lineup_id or person.pk for person in held_up]:
            event.people.filter(pk__in=waiting, checked_in=False).update(at_door=True)
        for person in people:
            person.checked_in = current.get(person.pk, person).checked_in
        return held_up


def undo_check_in(*, person: Person, actor: Staff | None) -> None:
    with change_to(person, actor) as this:
        if person.seats.drawn().exists() or _has_played_for_lineup(person):
            raise Refused(_("This person has already been drawn. Use “Gone home” instead."))
        if update_fields(person, NOT_HERE):
            person.members.update(**NOT_HERE)
            person.seats.update(withdrawn=False, stays_out=False)
            this.log(PersonAction.CHECK_IN_UNDONE, people=[person.number])


def cancel(*, person: Person, actor: Staff | None) -> None:
    """Frees the seats. Once the person has been drawn it is leaving, which frees none.

    A member cancels for themselves alone, unless they are the last.
    """
    with change_to(person, actor) as this:
        if person.seats.drawn().exists() or _has_played_for_lineup(person):
            go_home(person=person, actor=actor)
        elif person.lineup and person.lineup.current_members == [person]:
            cancel(person=person.lineup, actor=actor)
        elif person.lineup:
            take_off_lineup(this, person)
        elif update_fields(person, NOT_HERE | {"cancelled": True}):
            person.members.update(**NOT_HERE, cancelled=True)
            this.log(PersonAction.CANCELLED, people=[person.number])
            release_seats(this, person.seats.all())


def _has_played_for_lineup(person: Person) -> bool:
    return person.is_member and person.checked_in and person.player.seats.with_results().exists()


def take_off_lineup(this: Change, member: Person) -> None:
    """Possible until the lineup's first result, and after it for a reserve who was never checked in."""
    if not member.lineup:
        raise Refused(_("This person is not in a pair or a team."))
    if _has_played_for_lineup(member):
        text = _("%(name)s already has a result, so its members stay. A reserve can still be added.")
        raise Refused(text % {"name": member.lineup.name})
    if update_fields(member, NOT_HERE | {"cancelled": True, "removed": True}):
        this.log(PersonAction.MEMBER_REMOVED, people=[member.number])
        if seems_to_name(member.lineup.own_name, member.first_name, member.last_name):
            # Their hiding no longer reaches the lineup.
            update_fields(member.lineup, {"own_name": ""})


def take_out_of_play(*, person: Person, actor: Staff | None) -> None:
    """Takes out someone checked in who turns out to lack a consent. They keep their seats, and any points.

    A member's lineup plays on, short if need be: that is for the desk to decide.
    """
    if person.player.seats.drawn().exists():
        go_home(person=person, actor=actor)
    elif person.lineup:
        with change(person.event, actor) as this:
            update_fields(person, NOT_HERE)
            this.log(PersonAction.MEMBER_GONE, people=[person.number])
    else:
        undo_check_in(person=person, actor=actor)
        note_at_door(person=person, actor=actor)


def go_home(*, person: Person, actor: Staff | None) -> None:
    """Leaves every game. A member goes alone, and their lineup plays on."""
    with change_to(person, actor) as this:
        _require_checked_in(person)
        if person.lineup:
            if update_fields(person, {"gone": True}):
                this.log(PersonAction.MEMBER_GONE, people=[person.number])
            return
        left_earlier = Q(withdrawn=True) | Q(status=RELEASED)
        # With nothing more to leave this is a repeat, which must not mark what the first request left.
        if person.seats.exclude(left_earlier).exists():
            person.seats.filter(left_earlier).update(stays_out=True)
        leave_games(person=person, actor=actor, games=person.event.games.all())


def leave_games(*, person: Person, actor: Staff | None, games: Iterable[Game]) -> None:
    """The points stay."""
    with change_to(person, actor) as this:
        _require_checked_in(person)
        require_player(person)
        seats = person.seats.filter(game__in=games)
        _set_withdrawn(this, person, seats, withdrawn=True)
        for seat in seats.filter(status=WAITING).select_related("game"):
            this.log(PersonAction.GAME_LEFT, game=seat.game, people=[person.number])
        release_seats(this, seats.filter(status=WAITING))
        if not person.seats.in_play().exists():
            update_fields(person, {"away": False})


def _require_checked_in(person: Person) -> None:
    if not person.checked_in:
        raise Refused(_("This person is not checked in."))


def come_back(*, person: Person, actor: Staff | None) -> None:
    """Returns to every game but those that were left before going home."""
    with change_to(person, actor) as this:
        if not person.lineup:
            games = person.event.games.filter(seats__person=person, seats__stays_out=False)
            return_to_games(person=person, actor=actor, games=list(games))
            return
        refuse_if_missing(person, missing_for_play(person))
        if update_fields(person, {"gone": False}):
            this.log(PersonAction.MEMBER_BACK, people=[person.number])


def return_to_games(*, person: Person, actor: Staff | None, games: Iterable[Game]) -> None:
    with change_to(person, actor) as this:
        refuse_if_missing(person, missing_for_play(person))
        require_player(person)
        seats = person.seats.filter(game__in=games)
        _set_withdrawn(this, person, seats, withdrawn=False)
        if person.checked_in:
            reclaim_seats(this, person, among=seats)


def set_disqualified(*, person: Person, actor: Staff | None, disqualified: bool) -> None:
    with change_to(person, actor) as this:
        require_player(person)
        if update_fields(person, {"disqualified": disqualified}):
            this.log(PersonAction.DISQUALIFIED if disqualified else PersonAction.REINSTATED, people=[person.number])


def _set_withdrawn(this: Change, person: Person, seats: SeatQuerySet, *, withdrawn: bool) -> None:
    action = PersonAction.GAME_LEFT if withdrawn else PersonAction.CAME_BACK
    for seat in seats.filter(status=SEATED, withdrawn=not withdrawn).select_related("game"):
        update_fields(seat, {"withdrawn": withdrawn, "stays_out": False, "to_phone": False})
        this.log(action, game=seat.game, people=[person.number])
