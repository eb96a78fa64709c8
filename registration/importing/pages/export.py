"""The list of people as a table that imports again, and a blank one to fill in."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from registration.importing.columns.cells import NO, YES
from registration.importing.pages.words import OPTIONS, ROLES
from registration.importing.phrases.headings import Role
from registration.models import Consent, Person, Seat
from registration.readiness import in_force
from tournament.models import Event
from tournament.web.spreadsheets import Rows

CONTACT = (Role.FIRST_NAME, Role.LAST_NAME, Role.PHONE)
CONSENTS = (Role.GUARDIAN, Role.RULES, Role.ORGANISING, Role.PROMOTION, Role.IMAGE)
PAPERWORK = (Role.MINOR, Role.GUARDIAN_NAME, *CONSENTS, Role.TIME)


def blank_list(event: Event) -> Rows:
    games = [game.label for game in event.games.filter(ended=False)]
    return [[*_headings(*CONTACT), *games, *_headings(*_groups(event), *PAPERWORK)]]


def people_list(event: Event) -> Rows:
    people = event.people.filter(erased=False, cancelled=False).order_by("signed_up_at", "number")
    groups = _groups(event)
    header = [
        pgettext("column", "No."),
        *_headings(*CONTACT, Role.GAMES),
        pgettext("column", "Waiting list"),
        *_headings(*groups, *PAPERWORK, Role.EXEMPT, Role.HIDDEN),
    ]
    people = people.select_related("team").prefetch_related("seats__game", "consents", "categories")
    return [header, *(_row(person, groups) for person in people)]


def _groups(event: Event) -> list[Role]:
    return [role for role, used in ((Role.CATEGORY, event.categories), (Role.TEAM, event.teams)) if used.exists()]


def _headings(*roles: Role) -> list[str]:
    return [str(ROLES[role]) for role in roles]


def _row(person: Person, groups: list[Role]) -> list[str | int]:
    seats, consents = person.seats.all(), in_force(person)
    categories = "; ".join(category.name for category in person.categories.all())
    memberships = {Role.CATEGORY: categories, Role.TEAM: person.team.name if person.team else ""}
    return [
        person.number,
        person.first_name,
        person.last_name,
        person.phone_to_read,
        ", ".join(seat.game.label for seat in seats),
        ", ".join(seat.game.label for seat in seats if seat.status == Seat.Status.WAITING),
        *(memberships[role] for role in groups),
        "" if person.minor is None else _mark(person.minor),
        person.guardian,
        *(_consent_mark(consents.get(kind)) for kind in CONSENTS),
        timezone.localtime(person.signed_up_at).strftime("%Y-%m-%d %H:%M:%S"),
        _mark(person.exempt),
        _mark(person.hidden),
    ]


def _mark(value: bool) -> str:
    return str(OPTIONS[YES if value else NO])


def _consent_mark(consent: Consent | None) -> str:
    """Yes, no or "to be confirmed": an approval given online must not come back from a file as a confirmed one."""
    return _("to be confirmed") if consent and consent.awaits_confirmation else _mark(consent is not None)
