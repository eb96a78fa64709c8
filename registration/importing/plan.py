"""What importing a list would do to an event, and doing it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.utils import timezone
from django.utils.translation import gettext as _

from registration.importing.findings import Cause, Finding
from registration.importing.game_names import GameNames
from registration.importing.rows import Entry, Setting
from registration.models import Consent, Person, Seat
from registration.phones import readable_phone
from registration.services.seats import free_seats, take_seat
from registration.services.signup import SignUp, edit_person, is_likely_duplicate, name_key, register_all
from tournament.catalogue import KNOWN_GAMES
from tournament.changes import change
from tournament.limits import MAX_PEOPLE
from tournament.models import Event, Game, Staff
from tournament.polish import fold
from tournament.refusals import Refused


@dataclass(frozen=True)
class Newcomer:
    entry: Entry
    signup: SignUp
    seats: dict[Game, Seat.Status]
    remarks: list[Finding]

    @property
    def phone_to_read(self) -> str:
        return readable_phone(self.signup.phone)


@dataclass(frozen=True)
class LeftOut:
    entry: Entry
    problems: list[Finding]

    @property
    def is_known(self) -> bool:
        """Already in the event, so there is nothing to mend."""
        return self.problems[0].cause in (Cause.REGISTERED, Cause.CANCELLED)


@dataclass(frozen=True)
class Plan:
    # In order of sign-up.
    newcomers: list[Newcomer] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def waiting(self) -> int:
        return sum(Seat.Status.WAITING in newcomer.seats.values() for newcomer in self.newcomers)

    @property
    def digest(self) -> str:
        """The preview posts this, so that nothing is saved but what it showed."""
        facts = [(newcomer.signup, newcomer.entry.hidden) for newcomer in self.newcomers]
        return hashlib.sha256(repr(facts).encode()).hexdigest()


def setting_of(event: Event) -> Setting:
    names = list(event.games.values_list("name", flat=True))
    synonyms = {name: known.names for name in names for known in KNOWN_GAMES.values() if fold(name) in known.names}
    return Setting(GameNames(names, synonyms), timezone.localdate(event.starts_at), timezone.get_current_timezone())


def plan_import(*, event: Event, actor: Staff | None, entries: Iterable[Entry], admit_short: bool = False) -> Plan:
    """`admit_short` exempts those with too few games. Like a list's own column for it, it needs an organiser."""
    may_exempt = actor is None or actor.is_organiser
    free, people = free_seats(event), list(event.people.all())
    games = {game.name: game for game in free}
    required = event.rules.games_required(on_offer=len(free))
    known, plan = _Known(), Plan()
    for person in people:
        known.add(person, Finding(Cause.CANCELLED if person.cancelled else Cause.REGISTERED, person.number))
    for entry in sorted(entries, key=_order_of_signup):
        chosen = [games[name] for name in entry.games if name in games]
        short = len(chosen) < required
        signup = _signup(entry, chosen, exempt=may_exempt and (entry.exempt or (admit_short and short)))
        over = [Finding(Cause.GAME_OVER, name) for name in entry.games if name not in games]
        problems = entry.problems
        # A phone that could not be read might have told two namesakes apart.
        if (entry.phone or not problems) and (twin := known.find(signup)):
            problems = [twin]
        elif not problems and not chosen:
            problems = over or [Finding(Cause.NO_GAMES)]
        elif not problems and short and not signup.exempt:
            problems = [Finding(Cause.TOO_FEW_GAMES, required), *over]
        if problems:
            plan.left_out.append(LeftOut(entry, problems))
        else:
            known.add(signup, Finding(Cause.REPEATED, entry.row))
            seats = {game: take_seat(free, game) for game in chosen}
            plan.newcomers.append(Newcomer(entry, signup, seats, entry.remarks + over))
    if len(people) + len(plan.newcomers) > MAX_PEOPLE:
        raise Refused(_("An event holds at most %(limit)d people.") % {"limit": MAX_PEOPLE})
    plan.left_out.sort(key=lambda left_out: left_out.entry.row)
    return plan


def import_entries(
    *, event: Event, actor: Staff | None, entries: Iterable[Entry], admit_short: bool = False, seen: str | None = None
) -> Plan:
    """Plans again under the lock, so a repeated request finds everyone there already. `seen` is a preview's digest."""
    with change(event, actor):
        plan = plan_import(event=event, actor=actor, entries=entries, admit_short=admit_short)
        if plan.newcomers and seen not in (None, plan.digest):
            raise Refused(_("Something has changed since the preview, so nothing was saved. Check it once more."))
        signups = [newcomer.signup for newcomer in plan.newcomers]
        people = register_all(event=event, actor=actor, signups=signups, how=Consent.How.IMPORT)
        for person, newcomer in zip(people, plan.newcomers, strict=True):
            if newcomer.entry.hidden:
                edit_person(person=person, actor=actor, hidden=True)
        return plan


def _order_of_signup(entry: Entry) -> tuple[float, int]:
    """§4.5. Someone without a time signs up now, after the rest."""
    return entry.signed_up_at.timestamp() if entry.signed_up_at else float("inf"), entry.row


def _signup(entry: Entry, games: list[Game], *, exempt: bool) -> SignUp:
    copied = ("first_name", "last_name", "phone", "minor", "guardian", "consents", "signed_up_at")
    return SignUp(games=games, exempt=exempt, **{name: getattr(entry, name) for name in copied})


class _Known:
    """People by name and then by phone, so that looking for a duplicate takes no longer in a long list."""

    def __init__(self) -> None:
        self.by_name: dict[tuple[str, ...], dict[str, tuple[Person | SignUp, Finding]]] = defaultdict(dict)

    def add(self, person: Person | SignUp, finding: Finding) -> None:
        self.by_name[name_key(person)].setdefault(person.phone, (person, finding))

    def find(self, signup: SignUp) -> Finding | None:
        namesakes = self.by_name[name_key(signup)]
        closest = namesakes.get(signup.phone) or namesakes.get("") or next(iter(namesakes.values()), None)
        return closest[1] if closest and is_likely_duplicate(signup, closest[0]) else None
