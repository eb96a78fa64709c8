"""A lineup's members. Signing one up is in signup.py, and joining those who came alone in partners.py."""

from django.utils import timezone
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.identity import name_key
from registration.models import Person
from registration.services.attendance import take_off_lineup
from registration.services.seats import stop_sharing_seats
from registration.services.signup import (
    Details,
    NewHumans,
    require_not_archived,
    require_places_for,
    require_room_for,
)
from tournament.changes import Change, change_to, update_fields
from tournament.models import Staff
from tournament.refusals import Refused


def require_lineup(lineup: Person) -> None:
    if not lineup.is_lineup:
        raise Refused(_("This is not a pair or a team, or it has just joined another. Nothing was saved."))


def add_member(
    *, lineup: Person, actor: Staff | None, details: Details, how: str, key: str = "", replaced: Person | None = None
) -> Person:
    """Adds a member or a reserve, who takes over nothing of one whom they replace. `key` is the form's own."""
    with change_to(lineup, actor) as this:
        require_lineup(lineup)
        saved = this.event.people.filter(key=key).first()
        # The Back button may bring a used form up again for someone else.
        if saved and name_key(saved) == name_key(details):
            return saved
        if replaced:
            this.reload(replaced)
            if replaced.removed or replaced.lineup != lineup:
                raise Refused(_("This person has been taken off their pair or team."))
            take_off_lineup(this, replaced)
        require_not_archived(this.event)
        require_places_for(this.event, len(lineup.current_members) + 1)
        require_room_for(this.event.people.humans().count() + 1)
        humans = NewHumans(this, how)
        member = humans.add_member(lineup, details, timezone.now())
        if key and not saved:
            member.key = key
        humans.save()
        _joined(this, member, lineup)
        return member


def restore_member(*, member: Person, actor: Staff | None) -> None:
    """Puts back one who cancelled or was taken off, with their data and consents."""
    with change_to(member, actor) as this:
        if not member.removed or member.erased:
            return
        require_lineup(member.player)
        require_places_for(this.event, len(member.player.current_members) + 1)
        update_fields(member, {"removed": False, "cancelled": member.player.cancelled})
        _joined(this, member, member.player)


def _joined(this: Change, member: Person, lineup: Person) -> None:
    this.log(PersonAction.MEMBER_ADDED, people=[member.number])
    # It has personal data again, if all its members had been erased.
    update_fields(lineup, {"erased": False})
    if len(lineup.current_members) > 1:
        stop_sharing_seats(this, [lineup])


def remove_member(*, member: Person, actor: Staff | None) -> None:
    """The lineup keeps its seats, even if it is now short."""
    with change_to(member, actor) as this:
        if member.is_member and member.player.current_members == [member]:
            raise Refused(_("This is the only member. Cancel the sign-up instead."))
        take_off_lineup(this, member)
