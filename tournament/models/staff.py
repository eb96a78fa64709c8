from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Role(models.TextChoices):
    DESK = "desk", pgettext_lazy("role", "Desk: results, and no contact data")
    DOOR = "door", pgettext_lazy("role", "Door: people and consents")
    ORGANISER = "organiser", pgettext_lazy("role", "Organiser: everything")


class Staff(AbstractBaseUser):
    username = models.CharField(_("name or nickname"), max_length=60, unique=True)
    role = models.CharField(_("role"), max_length=10, choices=Role, default=Role.DESK)
    # A removed volunteer keeps their row, so that the history still says who did what.
    is_active = models.BooleanField(default=True)
    # Where this request comes from, as in `tournament.web.access`. It is not stored with the account.
    desk = ""

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["pk"]

    @property
    def is_organiser(self) -> bool:
        return self.role == Role.ORGANISER

    @property
    def at_desk(self) -> bool:
        return self.role in (Role.DESK, Role.ORGANISER)

    @property
    def at_door(self) -> bool:
        return self.role in (Role.DOOR, Role.ORGANISER)


class Invitation(models.Model):
    """A one-time link. Only its digest is kept, so a backup lets nobody in."""

    digest = models.CharField(max_length=64, unique=True)
    # None for the link that creates the first organiser.
    staff = models.OneToOneField(Staff, models.CASCADE, null=True)
    expires_at = models.DateTimeField()
