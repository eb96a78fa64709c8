"""Staff accounts, which begin with a one-time link: there is no default password."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.models import Invitation, Role, Staff
from tournament.refusals import Refused

LINK_LIFETIME = timedelta(days=7)


@transaction.atomic
def invite(*, staff: Staff | None) -> str:
    """The path of a new link, which replaces the last one. With no staff, it creates the first organiser."""
    token = secrets.token_urlsafe(24)
    Invitation.objects.filter(staff=staff).delete()
    Invitation.objects.create(digest=_digest(token), staff=staff, expires_at=timezone.now() + LINK_LIFETIME)
    return reverse("join", args=[token])


def find_invitation(token: str) -> Invitation | None:
    invitation = Invitation.objects.filter(digest=_digest(token), expires_at__gt=timezone.now()).first()
    if invitation and invitation.staff is None and Staff.objects.exists():
        return None
    return invitation


@transaction.atomic
def accept_invitation(*, invitation: Invitation, password: str, username: str = "") -> Staff:
    """Without a password the volunteer stays signed in on this device, and needs a new link for another."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Refused(_("This link has already been used."))
    staff = invitation.staff or Staff(username=Staff.normalize_username(username), role=Role.ORGANISER)
    staff.set_password(password or None)
    staff.save()
    return staff


def add_volunteer(*, username: str, role: str) -> Staff:
    """Someone who was removed earlier comes back under their old name."""
    staff, _created = Staff.objects.get_or_create(
        username=Staff.normalize_username(username), defaults={"is_active": False}
    )
    if staff.is_active:
        raise Refused(_("Someone on the team already has that name."), field="username")
    staff.role, staff.is_active = role, True
    staff.set_unusable_password()
    staff.save()
    return staff


@transaction.atomic
def remove_volunteer(*, staff: Staff, actor: Staff) -> None:
    if staff == actor:
        raise Refused(_("You cannot remove yourself. Another organiser can."))
    Invitation.objects.filter(staff=staff).delete()
    staff.is_active = False
    # A new password hash ends every session for good, even if they are added again.
    staff.set_unusable_password()
    staff.save()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
