"""A lineup's name and members. Signing one up is in signup.py, and joining those who came alone in partners.py."""

from django.utils import timezone
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.identity import name_key
from registration.models import Person
from registration.requirements import missing_for_check_in
from registration.services.attendance import check_in, take_off_lineup
from registration.services.seats import stop_sharing_seats
from registration.services.signup import (
    Details,
    NewHumans,
    checked_name,
    require_not_archived,
    require_places_for,
    require_room_for,
)
from tournament.changes import Change, change, change_to, update_fields
from tournament.models import Staff
from tournament.refusals import Refused


def require_lineup(lineup: Person) -> None:
    if not lineup.is_lineup:
        raise Refused(_("This is not a pair or a team, or it has just joined another. Nothing was saved."))


def rename_lineup(*, lineup: Person, actor: Staff | None, own_name: str) -> None:
    """With a blank, it is called after its members."""
    with change_to(lineup, actor, even_if_locked=True) as this:
        require_lineup(lineup)
        if lineup.erased:
            raise Refused(_("This person's data has been erased."))
        if changes := update_fields(lineup, {"own_name": checked_name(own_name)}):
            this.log(PersonAction.PERSON_EDITED, people=[lineup.number], changes=changes)


def add_member(
    *, lineup: Person, actor: Staff | None, details: Details, how: str, key: str = "", is_here: bool = True
) -> Person:
    """Adds a member or a reserve, at any time. `key` is the form's one-time key.

    If staff add someone who `is_here` and lacks nothing to a lineup that is checked in, they are checked in too.
    """
    with change_to(lineup, actor) as this:
        require_lineup(lineup)
        if repeated := _saved_with(this, key, details):
            return repeated
        require_not_archived(this.event)
        require_places_for(this.event, len(lineup.current_members) + 1)
        require_room_for(this.event.people.humans().count() + 1)
        humans = NewHumans(this, how)
        member = humans.add_member(lineup, details, timezone.now())
        if key and not this.event.people.filter(key=key).exists():
            member.key = key
        humans.save()
        this.log(PersonAction.MEMBER_ADDED, people=[member.number])
        # It has personal data again, if all its members had been erased.
        update_fields(lineup, {"erased": False})
        if len(lineup.current_members) > 1:
            stop_sharing_seats(this, [lineup])
        if actor and is_here and lineup.checked_in and not missing_for_check_in(member):
            check_in(person=member, actor=actor)
        return member


def _saved_with(this: Change, key: str, details: Details) -> Person | None:
    """Whom this form has saved already. The Back button may bring it up again for someone else."""
    saved = this.event.people.filter(key=key).first()
    return saved if saved and name_key(saved) == name_key(details) else None


def remove_member(*, member: Person, actor: Staff | None) -> None:
    """The lineup keeps its seats, even if it is now short."""
    with change_to(member, actor) as this:
        if member.is_member and member.player.current_members == [member]:
            raise Refused(_("This is the only member. Cancel the sign-up instead."))
        take_off_lineup(this, member)


def replace_member(
    *, member: Person, actor: Staff | None, details: Details, how: str, key: str = "", is_here: bool = True
) -> Person:
    """Returns the new member, who takes over none of the old one's details or consents."""
    with change(member.event, actor) as this:
        if repeated := _saved_with(this, key, details):
            return repeated
        this.reload(member)
        if member.removed:
            raise Refused(_("This person has been taken off their pair or team."))
        take_off_lineup(this, member)
        return add_member(lineup=member.player, actor=actor, details=details, how=how, key=key, is_here=is_here)
