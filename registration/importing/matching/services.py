"""What importing a list would do to an event, row by row, and doing it."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from registration.categories import (
    counterpart,
    games_follow_categories,
    games_for,
    games_required,
    has_age_band,
    open_to,
)
from registration.extras import asked_of_staff
from registration.importing.columns import COLUMNS, as_listed, differences_between
from registration.importing.columns.base import Turn
from registration.importing.columns.consents import is_outdated
from registration.importing.columns.games import Games
from registration.importing.columns.groups import kind_of
from registration.importing.columns.name import Name
from registration.importing.findings import Cause, Finding
from registration.importing.listed import Decision, EventFacts, ListedPerson
from registration.importing.matching.identity import identify_people, identify_rows
from registration.importing.matching.lineups import keep_together, share_choices
from registration.importing.matching.outcome import Outcome, RowOutcome, by_lineup
from registration.importing.phrases.game_names import GameNames
from registration.models import Consent, Person
from registration.services.attendance import cancel
from registration.services.fingerprints import erased_name_test, remember_spellings
from registration.services.seats import free_seats, take_seat
from registration.services.signup import (
    LineupSignUp,
    SignUp,
    edit_person,
    register_all,
    require_not_archived,
    require_room_for,
)
from tournament.changes import change
from tournament.known_games import KNOWN_GAMES
from tournament.limits import OLDEST
from tournament.models import Category, Event, Game, Staff
from tournament.polish import fold, sort_key
from tournament.refusals import Refused


class _Admission:
    """Completes the outcome of each identified row, counting off the free seats."""

    def __init__(self, event: Event, actor: Staff | None, people: list[ListedPerson], *, admit_short: bool) -> None:
        self.event, self.may_exempt, self.admit_short = event, actor is None or actor.is_organiser, admit_short
        self.free = free_seats(event)
        self.games = {game.name: game for game in self.free}
        self.labels = {game.name: game.label for game in event.games.all()}
        self.categories, self.teams = list(event.categories.all()), {team.name: team for team in event.teams.all()}
        self.listed_categories = {name for listed in people for name in listed.categories}
        self.required = cache(lambda on_offer: games_required(event, on_offer=on_offer))

    def admit(self, row: RowOutcome, key: str) -> None:
        listed = row.listed
        categories = [category for category in self.categories if category.name in listed.categories]
        chosen, required, dropped = self._games(listed, categories)
        exempt = self.may_exempt and (listed.exempt or (self.admit_short and len(chosen) < required))
        problems = listed.problems
        if not problems and not chosen:
            problems = dropped or [Finding(Cause.NO_GAMES)]
        elif not problems and len(chosen) < required and not exempt:
            problems = [Finding(Cause.TOO_FEW_GAMES, required), *dropped]
        if not listed.decision and (erased := Finding(Cause.ERASED)) in listed.remarks:
            problems = [erased, *problems]
        if problems:
            row.problems = problems + row.remarks
            return
        row.signup = SignUp(
            **{name: getattr(listed, name) for column in COLUMNS for name in column.fields},
            consents=listed.consents,
            signed_up_at=listed.signed_up_at,
            games=chosen,
            exempt=exempt,
            key=key,
            categories=categories,
            team=self.teams.get(listed.team),
        )
        row.remarks = listed.remarks + dropped + row.remarks

    def seat(self, mates: list[RowOutcome]) -> None:
        if signup := mates and mates[0].signup:
            shared = len(mates) == 1 < self.event.least_members
            seats = {game: take_seat(self.free, game, shared=shared) for game in signup.games}
            for row in mates:
                row.seats = seats

    def _games(self, listed: ListedPerson, categories: list[Category]) -> tuple[list[Game], int, list[Finding]]:
        """The games that the row gets, how many it needs, and why it does not get the others that it names."""
        theirs, chosen, dropped = open_to(self.free, categories), [], []
        if self.free and not theirs:
            return [], 1, [Finding(Cause.NO_OPEN_GAME)]
        # "All" means all of those that are open to the person.
        means_all = len(listed.games) == len(self.labels)
        for name in listed.games:
            if not (game := self.games.get(name)):
                dropped.append(Finding(Cause.GAME_OVER, self.labels.get(name, name)))
            elif own := game if game in theirs else counterpart(game, self.free, categories):
                chosen.append(own)
            elif not means_all:
                dropped.append(Finding(Cause.CLOSED_GAME, game.label))
        if chosen:
            chosen = games_for(self.event, on_offer=self.free, chosen=chosen, categories=categories)
        return chosen, self.required(len(theirs)), dropped

    def compare(self, row: RowOutcome, person: Person) -> None:
        """Finds what an update of someone signed up would change. A row with problems can only withdraw."""
        listed, stored = row.listed, as_listed(person)
        if listed.decision == Decision.RESIGN and row.resigns:
            row.problems = [Finding(Cause.CANCELS, person.start_number)]
            return
        categories = self._categories_after(person, listed)
        games, required, _dropped = self._games(listed, categories)
        stored.games = [name for name in self.games if name in stored.games]
        chosen = [name for name, game in self.games.items() if game in games]
        found = differences_between(stored, replace(listed, games=chosen, categories=[one.name for one in categories]))
        row.differences = [one for one in found if not is_outdated(one, person, listed)]
        row.problems += listed.problems
        if listed.problems:
            row.differences = [one for one in row.differences if one.withdraws]
        elif len(games) < required and not person.player.exempt and any(one.about == Games.role for one in found):
            row.differences = [one for one in row.differences if one.about != Games.role]
            row.problems.append(Finding(Cause.TOO_FEW_GAMES, required))
        if listed.decision == Decision.UPDATE:
            row.problems[0] = Finding(Cause.UPDATED if row.differences else Cause.REGISTERED, person.start_number)

    def _categories_after(self, person: Person, listed: ListedPerson) -> list[Category]:
        """Their categories after an update. A new one replaces those of its kind: a class, but not one for girls."""
        given = [category for category in self.categories if category.name in listed.categories]
        held = list(person.player.categories.all())
        replaced = {kind_of(category) for category in given if category not in held}
        kept = [one for one in held if not (given and (one.name in self.listed_categories or kind_of(one) in replaced))]
        return [category for category in self.categories if category in given + kept]


def facts_of(event: Event) -> EventFacts:
    games, categories = list(event.games.all()), list(event.categories.all())
    labels = {game.name: game.label for game in games}
    synonyms = {name: known.names for name in labels for known in KNOWN_GAMES.values() if fold(name) in known.names}
    return EventFacts(
        GameNames(list(labels), synonyms),
        timezone.localdate(event.starts_at),
        timezone.get_current_timezone(),
        labels=labels,
        ended=[game.name for game in games if game.ended],
        categories=tuple(category.name for category in categories),
        bands={
            category.name: (category.min_age or 0, OLDEST if category.max_age is None else category.max_age)
            for category in filter(has_age_band, categories)
        },
        teams=tuple(sorted(event.teams.values_list("name", flat=True), key=sort_key)),
        games_follow=games_follow_categories(games),
        extras=tuple(asked_of_staff(event)),
        members=tuple(event.members or ()),
    )


def humans_in_full(event: Event) -> QuerySet[Person]:
    """With all that the columns read of them."""
    of_player = ("seats__game", "categories", "team")
    return event.people.humans().prefetch_related("consents", *of_player, *(f"lineup__{name}" for name in of_player))


def preview_import(
    *, event: Event, actor: Staff | None, people: Iterable[ListedPerson], admit_short: bool = False, key: str = ""
) -> Outcome:
    """What importing the people would do. Nothing is saved.

    `admit_short` exempts those with too few games. Like a list's own column for it, it needs an organiser.
    `key` is a preview's one-time key. It keeps a repeated request from adding "another person" twice.
    """
    require_not_archived(event)
    stored = list(humans_in_full(event))
    was_erased = erased_name_test()
    people = sorted((_without_erased_data(listed, was_erased) for listed in people), key=_order_of_signup)
    admission = _Admission(event, actor, people, admit_short=admit_short)
    rows = identify_rows(people)
    saved = {person.player.key: person for person in reversed(stored)}
    for row in rows:
        if person := saved.get(_key_of(row, key)):
            row.person, row.problems = person, [Finding(Cause.REGISTERED, person.start_number)]
    identify_people(rows, stored)
    newcomers = []
    for mates in by_lineup(row for row in rows if row.section != "settled"):
        if mates[1:]:
            share_choices(mates, [category.name for category in admission.categories if has_age_band(category)])
        for row in mates:
            if not row.problems:
                admission.admit(row, _key_of(row, key))
            elif row.person and not row.person.cancelled:
                admission.compare(row, row.person)
        coming = [row for row in mates if row.section != "settled"]
        keep_together(coming, event)
        admission.seat(coming)
        newcomers += [row for row in coming if row.signup]
    require_room_for(len(stored) + len(newcomers))
    left_out = [row for row in rows if not row.signup]
    return Outcome(newcomers, sorted(left_out, key=lambda row: (row.listed.row, row.listed.part)))


def import_people(
    *,
    event: Event,
    actor: Staff | None,
    people: Iterable[ListedPerson],
    admit_short: bool = False,
    seen: str | None = None,
    key: str = "",
) -> Outcome:
    """Saves the newcomers and the updates, and returns the outcome. `seen` is a preview's digest.

    It decides again under the lock, so a repeated request finds everyone there already.
    """
    with change(event, actor):
        outcome = preview_import(event=event, actor=actor, people=people, admit_short=admit_short, key=key)
        if (outcome.newcomers or outcome.updates) and seen not in (None, outcome.digest):
            raise Refused(_("Something has changed since the preview, so nothing was saved. Check it once more."))
        signups = [_signup_of(mates, event) for mates in outcome.players]
        added = register_all(event=event, actor=actor, signups=signups, how=Consent.How.IMPORT)
        humans = (person for player in added for person in player.humans)
        for person, newcomer in zip(humans, outcome.newcomers, strict=True):
            replaced = [found.before for found in newcomer.differences if found.about == Name.FIRST_LAST]
            remember_spellings(person, [newcomer.listed.listed_as, *replaced])
            if newcomer.listed.hidden:
                edit_person(person=person, actor=actor, hidden=True)
        for row in outcome.updates:
            if row.person:
                _update(event.people.get(pk=row.person.pk), actor, row)
        return outcome


def _signup_of(mates: list[RowOutcome], event: Event) -> SignUp | LineupSignUp:
    members = [row.signup for row in mates if row.signup]
    if not event.members:
        return members[0]
    choices = {name: getattr(members[0], name) for name in ("games", "signed_up_at", "exempt", "categories", "team")}
    key = max(member.key for member in members)
    return LineupSignUp(members=members, own_name=mates[0].listed.own_name, key=key, **choices)


def _key_of(row: RowOutcome, key: str) -> str:
    """The one-time key for a row that staff called another person, or a blank for any other."""
    is_needed = key and row.listed.decision == Decision.ANOTHER
    return hashlib.sha256(f"{key} {row.listed.key}".encode()).hexdigest()[:32] if is_needed else ""


def _without_erased_data(listed: ListedPerson, was_erased: Callable[[str], bool]) -> ListedPerson:
    """The row less what an erasure took back. Nothing tells an old row from a new one, or from a namesake's."""
    if was_erased(listed.name) or was_erased(listed.listed_as):
        listed = replace(listed, consents=[], remarks=[Finding(Cause.ERASED), *listed.remarks])
    if was_erased(listed.guardian):
        remarks = [Finding(Cause.GUARDIAN_ERASED), *listed.remarks]
        listed = replace(listed, guardian="", phone="", email="", note="", remarks=remarks)
    return listed


def _order_of_signup(listed: ListedPerson) -> tuple[float, int, int]:
    """The key that sorts rows for seats (§4.5). Someone without a time signs up now, after the rest."""
    return listed.signed_up_at.timestamp() if listed.signed_up_at else float("inf"), listed.row, listed.part


def _update(person: Person, actor: Staff | None, row: RowOutcome) -> None:
    """Gives the person what the preview showed as different. Their time of sign-up, and so their place, stays."""
    details = {name: getattr(row.listed, name) for found in row.differences for name in found.column.fields}
    try:
        if row.cause == Cause.CANCELS:
            cancel(person=person, actor=actor)
        for turn in Turn:
            if turn == Turn.USUAL and details:
                edit_person(person=person, actor=actor, **details)
            for found in row.differences:
                # Consents are given first and withdrawn last, so that nobody is out of play in between.
                if turn == (Turn.LAST if found.withdraws else found.column.saved_in):
                    found.column.save(person, actor, found)
    except Refused as refusal:
        raise Refused(f"{_('Row %(number)s') % {'number': row.listed.row}}: {refusal.message}") from None
