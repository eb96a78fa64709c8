"""What is said of an event before it: the one source for the poster, the picture, the post and the front page."""

from datetime import datetime

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournament.events.fees import fees_in_words
from tournament.models import Category, Event
from tournament.web.addresses import address_for_phones


class Invitation:
    """It depends on the day but not on the hour, as a live page must."""

    def __init__(self, event: Event) -> None:
        self.name, self.place, self.organiser = event.name, event.place, event.organiser
        self.when = capfirst(_moment(event.starts_at, "l, j E Y"))
        self.games = list(event.games.filter(ended=False).order_by("pk"))
        self.is_sport = event.is_sport
        deadline = event.signup_deadline
        in_time = deadline is None or timezone.localdate() <= timezone.localdate(deadline)
        self.signs_up_online = online = event.signup_open and in_time and not (event.locked or event.archived)
        route = "sign_up" if online else "public" if event.public_pages else None
        # Blank unless the app is on the internet: a laptop's address works only in the hall, and changes.
        self.address = address_for_phones(reverse(route, args=[event.slug])) if route and settings.HTTPS else ""
        self.address_label = _("Sign up online") if online else _("Find out more")
        details = [
            (_("Who enters"), who_enters(event)),
            (_("Categories"), ", ".join(map(with_ages, event.categories.all()))),
            (_("Entry fee"), fees_in_words(event)),
            (_("Contact"), event.contact) if online else (_("How to sign up"), event.contact or _("ask the organiser")),
            (_("Sign up by"), _moment(deadline, "j E")),
        ]
        self.details = [(label, text) for label, text in details if text]

    def as_text(self) -> str:
        games = ", ".join(game.label for game in self.games)
        facts = [(_("When"), self.when), (_("Where"), self.place), (_("What we play"), games), *self.details]
        facts += [(self.address_label, self.address), (_("Organiser"), self.organiser)]
        lines = "\n".join(f"{label}: {text}" for label, text in facts if text)
        return "\n".join([self.name, _("Come and play!"), "", lines])


def who_enters(event: Event) -> str:
    """Blank for single people."""
    least, most = event.least_members, event.most_members
    if most <= 2:
        return {(2, 2): _("pairs"), (1, 2): _("single people or pairs")}.get((least, most), "")
    return _("teams of %(size)s") % {"size": least if least == most else f"{least}–{most}"}


def _moment(moment: datetime | None, day_format: str) -> str:
    return date_format(timezone.localtime(moment), f"{day_format}, H:i") if moment else ""


def with_ages(category: Category) -> str:
    """The name, with the age band unless the name gives it already."""
    least, most = category.min_age, category.max_age
    if (least is None and most is None) or any(sign.isdigit() for sign in category.name):
        return category.name
    band = f"{least}+" if most is None else f"{least or 0}–{most}"
    return _("%(category)s (age %(band)s)") % {"category": category.name, "band": band}
