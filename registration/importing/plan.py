"""What importing a list would do to an event, and doing it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache

from django.utils import timezone
from django.utils.translation import gettext as _

from registration.categories import counterpart, games_for, games_required, has_age_band, is_only_game, open_to
from registration.importing.dates import OLDEST
from registration.importing.differences import Difference, from_person
from registration.importing.entries import Decision, Entry, Setting
from registration.importing.findings import Cause, Finding
from registration.importing.game_names import GameNames
from registration.importing.matching import Match, match_people, match_rows
from registration.models import Consent, Person, Seat
from registration.phones import readable_phone
from registration.services.consents import give_consent, withdraw_consent
from registration.services.membership import change_categories, set_team
from registration.services.seats import change_games, free_seats, take_seat
from registration.services.signup import SignUp, edit_person, register_all, require_not_archived
from tournament.catalogue import KNOWN_GAMES
from tournament.changes import change
from tournament.limits import MAX_PEOPLE
from tournament.models import Category, Event, Game, Staff
from tournament.polish import fold, sort_key
from tournament.refusals import Refused

# Such a row is imported if staff say so.
_HELD = (Cause.STRUCK, Cause.HIDDEN_ROW, Cause.RESIGNED, Cause.NOT_A_PERSON, Cause.NAMES_A_CHILD)
_ALWAYS_SHOWN = (Cause.NOTE, Cause.COMMENT, Cause.UNKNOWN_CATEGORY, Cause.UNCLEAR_BAND)


@dataclass(frozen=True)
class Newcomer:
    entry: Entry
    signup: SignUp
    seats: dict[Game, Seat.Status]
    remarks: list[Finding]
    # From an earlier row that this one replaces.
    differences: list[Difference] = field(default_factory=list)

    @property
    def phone_to_read(self) -> str:
        return readable_phone(self.signup.phone)


@dataclass(frozen=True)
class LeftOut:
    entry: Entry
    problems: list[Finding]
    # Whom the row is, or may be, and how it differs from them or from an earlier row.
    person: Person | None = None
    differences: list[Difference] = field(default_factory=list)

    @property
    def is_known(self) -> bool:
        """Already in the event, so there is nobody to add."""
        return self.problems[0].cause in (Cause.REGISTERED, Cause.CANCELLED, Cause.UPDATED)

    @property
    def is_settled(self) -> bool:
        """Left out by staff, or said again in another row."""
        return self.problems[0].cause in (Cause.SKIPPED, Cause.REPEATED, Cause.REPLACED)

    @property
    def is_update(self) -> bool:
        return self.problems[0].cause == Cause.UPDATED

    @property
    def awaits_decision(self) -> bool:
        """Only staff can say whether the row is a new person, a change to a known one, or nobody."""
        cause = self.problems[0].cause
        is_change = cause == Cause.REGISTERED and bool(self.differences or self.problems[1:])
        return is_change or cause in (Cause.LIKE_ROW, Cause.LIKE_PERSON, *_HELD)

    @property
    def choices(self) -> tuple[Decision, ...]:
        cause = self.problems[0].cause
        offered = {
            Decision.UPDATE: cause == Cause.LIKE_ROW or (self.person and self.differences and not self.is_update),
            Decision.ANOTHER: cause in (Cause.LIKE_ROW, Cause.REPEATED) or (self.person and not self.is_update),
            Decision.IMPORT: cause in _HELD,
            Decision.SKIP: self.awaits_decision or not (self.is_known or self.is_settled),
        }
        return tuple(decision for decision, applies in offered.items() if applies)

    @property
    def notes(self) -> list[Finding]:
        """What the row says in its own words, and a category that it lacks, where no problem says so already."""
        quoted = [problem.value for problem in self.problems]
        return [r for r in self.entry.remarks if r.cause in _ALWAYS_SHOWN and r.value not in quoted]


@dataclass(frozen=True)
class Plan:
    # In order of sign-up.
    newcomers: list[Newcomer] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def waiting(self) -> int:
        return sum(Seat.Status.WAITING in newcomer.seats.values() for newcomer in self.newcomers)

    @property
    def updates(self) -> list[LeftOut]:
        return [row for row in self.left_out if row.is_update]

    @property
    def consents_kept(self) -> list[Person]:
        """Those who keep a consent that their row withdraws, because nobody said to update them."""
        rows = [row for row in self.left_out if not row.is_update and any(d.withdraws for d in row.differences)]
        return [row.person for row in rows if row.person]

    @property
    def digest(self) -> str:
        """The preview posts this, so that nothing is saved but what it showed."""
        facts = [(newcomer.signup, newcomer.entry.hidden) for newcomer in self.newcomers]
        updates = [(row.problems[0], row.differences) for row in self.updates]
        return hashlib.sha256(repr((facts, updates)).encode()).hexdigest()


def setting_of(event: Event) -> Setting:
    games, categories = list(event.games.all()), list(event.categories.all())
    labels = {game.name: game.label for game in games}
    synonyms = {name: known.names for name in labels for known in KNOWN_GAMES.values() if fold(name) in known.names}
    return Setting(
        GameNames(list(labels), synonyms),
        timezone.localdate(event.starts_at),
        timezone.get_current_timezone(),
        labels=labels,
        categories=tuple(category.name for category in categories),
        bands={
            category.name: (category.min_age or 0, OLDEST if category.max_age is None else category.max_age)
            for category in filter(has_age_band, categories)
        },
        teams=tuple(sorted(event.teams.values_list("name", flat=True), key=sort_key)),
        games_follow=bool(games) and all(is_only_game(game, games) for game in games),
    )


def plan_import(
    *, event: Event, actor: Staff | None, entries: Iterable[Entry], admit_short: bool = False, key: str = ""
) -> Plan:
    """`admit_short` exempts those with too few games. Like a list's own column for it, it needs an organiser.

    `key` is a preview's one-time key. It keeps a repeated request from adding "another person" twice.
    """
    require_not_archived(event)
    people = list(event.people.select_related("team").prefetch_related("seats__game", "consents", "categories"))
    entries = sorted(entries, key=_order_of_signup)
    planner = _Planner(event, entries, may_exempt=actor is None or actor.is_organiser, admit_short=admit_short, key=key)
    matches = match_rows(entries)
    saved = {person.key: person for person in people}
    for match in matches:
        if person := saved.get(planner.key_of(match.entry)):
            match.person, match.verdict = person, Finding(Cause.REGISTERED, person.number)
    match_people(matches, people)
    rows = [planner.place(match) for match in matches]
    newcomers = [row for row in rows if isinstance(row, Newcomer)]
    if len(people) + len(newcomers) > MAX_PEOPLE:
        raise Refused(_("An event holds at most %(limit)d people.") % {"limit": MAX_PEOPLE})
    left_out = [row for row in rows if isinstance(row, LeftOut)]
    return Plan(newcomers, sorted(left_out, key=lambda row: (row.entry.row, row.entry.part)))


def import_entries(
    *,
    event: Event,
    actor: Staff | None,
    entries: Iterable[Entry],
    admit_short: bool = False,
    seen: str | None = None,
    key: str = "",
) -> Plan:
    """Plans again under the lock, so a repeated request finds everyone there already. `seen` is a preview's digest."""
    with change(event, actor):
        plan = plan_import(event=event, actor=actor, entries=entries, admit_short=admit_short, key=key)
        if (plan.newcomers or plan.updates) and seen not in (None, plan.digest):
            raise Refused(_("Something has changed since the preview, so nothing was saved. Check it once more."))
        signups = [newcomer.signup for newcomer in plan.newcomers]
        people = register_all(event=event, actor=actor, signups=signups, how=Consent.How.IMPORT)
        for person, newcomer in zip(people, plan.newcomers, strict=True):
            if newcomer.entry.hidden:
                edit_person(person=person, actor=actor, hidden=True)
        for row in plan.updates:
            _update(event, actor, row)
        return plan


def _order_of_signup(entry: Entry) -> tuple[float, int, int]:
    """§4.5. Someone without a time signs up now, after the rest."""
    return entry.signed_up_at.timestamp() if entry.signed_up_at else float("inf"), entry.row, entry.part


def _update(event: Event, actor: Staff | None, row: LeftOut) -> None:
    """Gives the person what the preview showed as different. Their time of sign-up, and so their place, stays."""
    person, entry = event.people.get(number=row.problems[0].value), row.entry
    changed = {difference.about: difference.after for difference in row.differences}
    fields = {
        "name": ["first_name", "last_name"],
        "phone": ["phone"],
        "minor": ["minor"],
        "guardian_name": ["guardian"],
    }
    details = {name: getattr(entry, name) for about in changed for name in fields.get(about, ())}
    try:
        # Consents are given first and withdrawn last, so that nobody is out of play in between.
        for kind in filter(changed.get, Consent.Kind.values):
            give_consent(person=person, actor=actor, kind=kind, how=Consent.How.IMPORT)
        if details:
            edit_person(person=person, actor=actor, **details)
        if "team" in changed:
            set_team(person=person, actor=actor, team=event.teams.get(name=changed["team"]))
        if "categories" in changed:
            theirs = set(event.categories.filter(name__in=changed["categories"]))
            change_categories(person=person, actor=actor, add=theirs, remove=set(event.categories.all()) - theirs)
        if "games" in changed:
            change_games(person=person, actor=actor, games=list(event.games.filter(name__in=changed["games"])))
        for difference in row.differences:
            if difference.withdraws:
                withdraw_consent(person=person, actor=actor, kind=difference.about)
    except Refused as refusal:
        raise Refused(f"{_('Row %(number)s') % {'number': entry.row}}: {refusal.message}") from None


class _Planner:
    """Turns matched rows into newcomers and rows left out, counting off the free seats."""

    def __init__(self, event: Event, entries: list[Entry], *, may_exempt: bool, admit_short: bool, key: str) -> None:
        self.event, self.may_exempt, self.admit_short, self.key = event, may_exempt, admit_short, key
        self.free = free_seats(event)
        self.games = {game.name: game for game in self.free}
        self.labels = {game.name: game.label for game in event.games.all()}
        self.categories, self.teams = list(event.categories.all()), {team.name: team for team in event.teams.all()}
        self.in_the_list = {name for entry in entries for name in entry.categories}
        self.required = cache(lambda on_offer: games_required(event, on_offer=on_offer))

    def key_of(self, entry: Entry) -> str:
        is_needed = self.key and entry.decision == Decision.ANOTHER
        return hashlib.sha256(f"{self.key} {entry.key}".encode()).hexdigest()[:32] if is_needed else ""

    def place(self, match: Match) -> Newcomer | LeftOut:
        entry = match.entry
        if match.verdict and match.person:
            return self._known(entry, match.verdict, match.person)
        if match.verdict:
            return LeftOut(entry, [match.verdict], differences=match.differences)
        categories = [category for category in self.categories if category.name in entry.categories]
        chosen, required, dropped = self._games(entry, categories)
        exempt = self.may_exempt and (entry.exempt or (self.admit_short and len(chosen) < required))
        problems = entry.problems
        if not problems and not chosen:
            problems = dropped or [Finding(Cause.NO_GAMES)]
        elif not problems and len(chosen) < required and not exempt:
            problems = [Finding(Cause.TOO_FEW_GAMES, required), *dropped]
        if problems:
            return LeftOut(entry, problems + match.remarks, differences=match.differences)
        copied = ("first_name", "last_name", "phone", "minor", "guardian", "consents", "signed_up_at")
        signup = SignUp(
            **{name: getattr(entry, name) for name in copied},
            games=chosen,
            exempt=exempt,
            key=self.key_of(entry),
            categories=categories,
            team=self.teams.get(entry.team),
        )
        seats = {game: take_seat(self.free, game) for game in chosen}
        return Newcomer(entry, signup, seats, entry.remarks + dropped + match.remarks, match.differences)

    def _games(self, entry: Entry, categories: list[Category]) -> tuple[list[Game], int, list[Finding]]:
        """The games that the row gets, how many it needs, and why it does not get the others that it names."""
        theirs, chosen, dropped = open_to(self.free, categories), [], []
        if self.free and not theirs:
            return [], 1, [Finding(Cause.NO_OPEN_GAME)]
        # "All" means all of those that are open to the person.
        means_all = len(entry.games) == len(self.labels)
        for name in entry.games:
            if not (game := self.games.get(name)):
                dropped.append(Finding(Cause.GAME_OVER, self.labels.get(name, name)))
            elif own := game if game in theirs else counterpart(game, self.free, categories):
                chosen.append(own)
            elif not means_all:
                dropped.append(Finding(Cause.CLOSED_GAME, game.label))
        if chosen:
            chosen = games_for(self.event, on_offer=self.free, chosen=chosen, categories=categories)
        return chosen, self.required(len(theirs)), dropped

    def _known(self, entry: Entry, verdict: Finding, person: Person) -> LeftOut:
        """A row with problems can still withdraw a consent. Only what is surely read is offered as an update."""
        if person.cancelled:
            return LeftOut(entry, [verdict], person)
        categories, problems = self._categories_after(person, entry), list(entry.problems)
        games, required, _dropped = self._games(entry, categories)
        as_meant = replace(entry, games=[game.name for game in games], categories=[one.name for one in categories])
        differences = from_person(person, as_meant, games=self.games)
        if problems:
            differences = [difference for difference in differences if difference.withdraws]
        elif len(games) < required and not person.exempt and any(d.about == "games" for d in differences):
            differences = [difference for difference in differences if difference.about != "games"]
            problems.append(Finding(Cause.TOO_FEW_GAMES, required))
        if entry.decision == Decision.UPDATE:
            verdict = Finding(Cause.UPDATED if differences else Cause.REGISTERED, person.number)
        return LeftOut(entry, [verdict, *problems], person, differences)

    def _categories_after(self, person: Person, entry: Entry) -> list[Category]:
        """A list of classes says nothing about a category for women, so the person keeps those that it never uses."""
        given = [category for category in self.categories if category.name in entry.categories]
        has_band = any(map(has_age_band, given))
        kept = [
            category
            for category in person.categories.all()
            if not given or not (category.name in self.in_the_list or (has_band and has_age_band(category)))
        ]
        return [category for category in self.categories if category in given + kept]
