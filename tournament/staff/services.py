"""Staff accounts, which begin with a one-time link: there is no default password."""

import hashlib
import secrets
from datetime import timedelta

from axes.utils import reset as forget_failed_logins
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.models import Invitation, Role, Staff
from tournament.polish import tidy
from tournament.refusals import Refused

LINK_LIFETIME = timedelta(days=7)


@transaction.atomic
def invite(*, staff: Staff | None) -> str:
    """The path of a new link, which replaces the last one. With no staff, it creates the first organiser."""
    token = secrets.token_urlsafe(24)
    _lock_team()
    Invitation.objects.filter(staff=staff).delete()
    Invitation.objects.create(digest=_digest(token), staff=staff, expires_at=timezone.now() + LINK_LIFETIME)
    # Among all the addresses, a first start would import every view only to print this link.
    return reverse("join", urlconf="tournament.staff.urls", args=[token])


def find_invitation(token: str) -> Invitation | None:
    invitation = Invitation.objects.filter(digest=_digest(token), expires_at__gt=timezone.now()).first()
    if invitation and invitation.staff is None and Staff.objects.exists():
        return None
    return invitation


def accept_invitation(*, invitation: Invitation, password: str = "", username: str = "") -> Staff:
    """Uses the link up. A blank password keeps their own; with none, they are signed in on this device alone."""
    # Hashing is slow on purpose, so it is done before the transaction makes the desk wait.
    hashed = make_password(password or None)
    with transaction.atomic():
        _lock_team()
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Refused(_("This link has already been used."))
        staff = invitation.staff or Staff(username=Staff.normalize_username(username), role=Role.ORGANISER)
        if staff.pk:
            staff.refresh_from_db()
        if password or not (staff.password and staff.has_usable_password()):
            staff.password = hashed
            staff.save()
    return staff


def username_key(username: str) -> str:
    """Phones capitalise what is typed, so names that differ only in case are one name."""
    return Staff.normalize_username(tidy(username)).casefold()


def staff_named(username: str) -> Staff | None:
    # In Python, as SQLite knows the case of ASCII letters only.
    key = username_key(username)
    return next((staff for staff in Staff.objects.all() if username_key(staff.username) == key), None)


def reset_password(*, staff: Staff, password: str) -> None:
    """Signs them out everywhere, and ends their lockouts and their unused link."""
    staff.set_password(password)
    with transaction.atomic():
        staff.save(update_fields=["password"])
        Invitation.objects.filter(staff=staff).delete()
        forget_failed_logins(username=staff.username)


@transaction.atomic
def add_volunteer(*, username: str, role: str) -> Staff:
    """Someone who was removed earlier comes back under their old name."""
    _lock_team()
    staff = staff_named(username) or Staff(username=Staff.normalize_username(username), is_active=False)
    if staff.is_active:
        raise Refused(_("Someone on the team already has that name."), field="username")
    staff.role, staff.is_active = role, True
    staff.set_unusable_password()
    staff.save()
    return staff


@transaction.atomic
def account_for_own_phone(*, organiser: Staff) -> Staff:
    """A desk account beside the organiser's own, which the LAN does not let in."""
    _lock_team()
    username = f"{organiser.username[:50]} (tel.)"
    staff = staff_named(username)
    if staff is None or not staff.is_active:
        return add_volunteer(username=username, role=Role.DESK)
    if staff.role != Role.DESK:
        raise Refused(_("%(name)s is on the team in another role. Use “New link” there.") % {"name": staff.username})
    return staff


@transaction.atomic
def remove_volunteer(*, staff: Staff, actor: Staff) -> None:
    if staff == actor:
        raise Refused(_("You cannot remove yourself. Another organiser can."))
    _lock_team_as(actor)
    Invitation.objects.filter(staff=staff).delete()
    staff.is_active = False
    # A new password hash ends every session for good, even if they are added again.
    staff.set_unusable_password()
    staff.save()


@transaction.atomic
def change_role(*, staff: Staff, actor: Staff, role: str) -> None:
    if staff == actor:
        raise Refused(_("You cannot change your own role. Another organiser can."))
    _lock_team_as(actor)
    staff.refresh_from_db()
    if role == Role.ORGANISER and not staff.is_organiser and not staff.has_usable_password():
        raise Refused(_("An organiser needs a password. Give them a new link, and let them set one first."))
    staff.role = role
    staff.save(update_fields=["role"])


def _lock_team_as(actor: Staff) -> None:
    """Locks the team, if the actor still has their role: two who removed each other at once would leave nobody."""
    _lock_team()
    if not Staff.objects.filter(pk=actor.pk, is_active=True, role=actor.role).exists():
        raise Refused(_("You no longer have access."))


def _lock_team() -> None:
    """Changes to the team take turns. The lock is the weaker kind, which lets the history go on naming its actors."""
    list(Staff.objects.select_for_update(no_key=True).values_list("pk"))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
