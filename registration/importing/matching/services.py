"""What importing a list would do to an event, row by row, and doing it. A pair or team comes whole or not at all."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from registration.categories import counterpart, games_for, games_required, has_age_band, open_to
from registration.importing.columns import COLUMNS, as_listed, consents, differences_between, memberships
from registration.importing.findings import Cause, Finding
from registration.importing.listed import Decision, ListedPerson, Role
from registration.importing.matching.identity import identify_people, identify_rows
from registration.importing.matching.outcome import Outcome, RowOutcome
from registration.models import Consent, Person
from registration.services import attendance, signup
from registration.services.fingerprints import erased_name_test, remember_spellings
from registration.services.seats import free_seats, take_seat
from tournament.changes import change
from tournament.models import Category, Event, Game, Staff
from tournament.refusals import Refused


def preview_import(
    *, event: Event, actor: Staff | None, people: Iterable[ListedPerson], admit_short: bool = False, key: str = ""
) -> Outcome:
    """What importing the people would do. Nothing is saved.

    `admit_short` exempts those with too few games. Like a list's own column for it, it needs an organiser.
    `key` is a preview's one-time key. It keeps a repeated request from adding "another person" twice.
    """
    signup.require_not_archived(event)
    stored, was_erased = list(humans_in_full(event)), erased_name_test()
    people = [_without_erased_data(listed, was_erased) for listed in people]
    # The order for seats (§4.5). Someone without a time signs up now, after the rest.
    people.sort(key=lambda one: (one.signed_up_at.timestamp() if one.signed_up_at else math.inf, one.row, one.part))
    rows, saved = identify_rows(people), {person.player.key: person for person in reversed(stored)}
    for row in rows:
        if key and row.listed.decision == Decision.ANOTHER:
            row.key = hashlib.sha256(f"{key} {row.listed.key}".encode()).hexdigest()[:32]
            if person := saved.get(row.key):
                row.person, row.problems = person, [Finding(Cause.REGISTERED, person.start_number)]
    identify_people(rows, stored)
    lineups = defaultdict(list)
    for row in (row for row in rows if row.section != "settled"):
        lineups[row.listed.lineup or row].append(row)
    admission = _Admission(event, actor, people, admit_short=admit_short)
    players = list(filter(None, map(admission.admit, lineups.values())))
    signup.require_room_for(len(stored) + sum(map(len, players)))
    left_out = (row for row in rows if not row.signup)
    return Outcome(players, sorted(left_out, key=lambda row: (row.listed.row, row.listed.part)))


def import_people(*, event: Event, actor: Staff | None, seen: str | None = None, **previewed: Any) -> Outcome:
    """Saves the newcomers and the updates of `preview_import`, and returns the outcome. `seen` is a preview's digest.

    It decides again under the lock, so a repeated request finds everyone there already.
    """
    with change(event, actor):
        outcome = preview_import(event=event, actor=actor, **previewed)
        if outcome.open_withdrawals:
            raise Refused(outcome.open_withdrawals)
        if (outcome.newcomers or outcome.updates) and seen not in (None, outcome.digest):
            raise Refused(_("Something has changed since the preview, so nothing was saved. Check it once more."))
        signup.register_all(event=event, actor=actor, signups=outcome.signups, how=Consent.How.IMPORT)
        # They have the highest numbers, in the order given.
        for newcomer, person in zip(outcome.newcomers[::-1], event.people.humans().order_by("-number"), strict=False):
            replaced = [" ".join(found.before) for found in newcomer.differences if found.about == Role.FIRST_LAST]
            remember_spellings(person, [newcomer.listed.listed_as, *replaced])
        for row in outcome.updates:
            if row.person:
                _update(event.people.get(pk=row.person.pk), actor, row)
        return outcome


def humans_in_full(event: Event) -> QuerySet[Person]:
    """With all that the columns read of them."""
    of_player = ("seats__game", "categories", "team")
    return event.people.humans().prefetch_related("consents", *of_player, *(f"lineup__{name}" for name in of_player))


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

    def admit(self, mates: list[RowOutcome]) -> list[RowOutcome]:
        """Settles the rows of one pair or team, or of one person. Returns those that sign up as a new player."""
        if mates[1:]:
            self._share_choices(mates)
        for row in mates:
            if not row.problems:
                self._sign_up(row)
            elif row.person:
                self._compare(row, row.person)
        coming = [row for row in mates if row.section != "settled"]
        self._keep_together(coming)
        if not (each := [row.signup for row in coming if row.signup]):
            return []
        # Each row has a sign-up of one, and they agree on all that belongs to their lineup.
        whole = replace(each[0], members=[one.members[0] for one in each], key=max(one.key for one in each))
        shared = len(coming) == 1 < self.event.least_members
        seats = {game: take_seat(self.free, game, shared=shared) for game in whole.games}
        for row in coming:
            row.signup, row.seats = whole, seats
        return coming

    def _share_choices(self, mates: list[RowOutcome]) -> None:
        """Gives all the members what belongs to the lineup. One row may say it for all, and a corrected one decides."""
        people = [row.listed for row in mates]
        deciding = [listed for listed in people if listed.listed_as] or people
        said = {name: [getattr(one, name) for one in deciding] for name in ("games", "team", "own_name")}
        shared = {name: next(filter(None, values), values[0]) for name, values in said.items()}
        agree = all(not value or value == shared[name] for name, values in said.items() for value in values)
        named = dict.fromkeys(name for one in deciding for name in one.categories)
        # A band may have come from one member's age, which says nothing of another's.
        banded = [category.name for category in self.categories if has_age_band(category)]
        lacked = [n for n in named for one in deciding if n not in one.categories and (one.categories or n in banded)]
        shared |= {"categories": [n for n in named if n not in lacked], "exempt": any(one.exempt for one in people)}
        for row in mates:
            problems = row.listed.problems + ([] if agree else [Finding(Cause.MEMBERS_DISAGREE)])
            remarks = row.listed.remarks + [Finding(Cause.NOT_OF_ALL, name) for name in named if name in lacked]
            row.listed = replace(row.listed, **shared, problems=problems, remarks=remarks)

    def _keep_together(self, mates: list[RowOutcome]) -> None:
        """Holds back the new members unless all are new and fit, and points out those who are signed up apart."""
        known = [row for row in mates if row.person and row.cause != Cause.LIKE_PERSON]
        held = next((row for row in mates if row.problems), None)
        are_apart = len({row.person.start_number for row in known if row.person and not row.person.cancelled}) > 1
        for row in mates:
            if not row.signup:
                row.problems += [Finding(Cause.SIGNED_UP_APART)] if are_apart else []
            elif len(mates) > self.event.most_members:
                row.signup, row.problems = None, [Finding(Cause.TOO_MANY_MEMBERS, self.event.most_members)]
            elif known:
                row.signup, row.problems = None, [Finding(Cause.MATE_SIGNED_UP, known[0].listed.name)]
            elif held:
                row.signup, row.problems = None, [Finding(Cause.MATE_WAITS, held.listed.key)]
            elif 1 < len(mates) < self.event.least_members:
                row.remarks.append(Finding(Cause.TOO_FEW_MEMBERS, self.event.least_members))

    def _sign_up(self, row: RowOutcome) -> None:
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
        row.signup = signup.SignUp(
            members=[signup.Details(**{name: getattr(listed, name) for name in (*signup.PARTICULARS, "consents")})],
            own_name=listed.own_name,
            games=chosen,
            signed_up_at=listed.signed_up_at,
            exempt=exempt,
            key=row.key,
            categories=categories,
            team=self.teams.get(listed.team),
        )
        row.remarks = listed.remarks + dropped + row.remarks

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

    def _compare(self, row: RowOutcome, person: Person) -> None:
        """Finds what an update of someone signed up would change. A row with problems can only withdraw."""
        listed, stored = row.listed, as_listed(person)
        categories = self._categories_after(person, listed)
        games, required, _dropped = self._games(listed, categories)
        stored.games = [name for name in self.games if name in stored.games]
        chosen = [name for name, game in self.games.items() if game in games]
        found = differences_between(stored, replace(listed, games=chosen, categories=[one.name for one in categories]))
        row.differences = [one for one in found if not consents.is_outdated(one, person, listed)]
        row.problems += [] if person.cancelled else listed.problems
        if listed.problems or person.cancelled:
            row.differences = [one for one in row.differences if one.withdraws]
        elif len(games) < required and not person.player.exempt and any(one.about == Role.GAMES for one in found):
            row.differences = [one for one in row.differences if one.about != Role.GAMES]
            row.problems.append(Finding(Cause.TOO_FEW_GAMES, required))
        if listed.decision == Decision.RESIGN and row.resigns:
            row.problems = [Finding(Cause.CANCELS, person.start_number)]
        elif listed.decision == Decision.UPDATE:
            unchanged = Cause.CANCELLED if person.cancelled else Cause.REGISTERED
            row.problems[0] = Finding(Cause.UPDATED if row.differences else unchanged, person.start_number)

    def _categories_after(self, person: Person, listed: ListedPerson) -> list[Category]:
        """Their categories after an update. A new one replaces those of its kind: a class, but not one for girls."""
        given = [category for category in self.categories if category.name in listed.categories]
        held = list(person.player.categories.all())
        replaced = {memberships.kind_of(category) for category in given if category not in held}
        lost = [one for one in held if one.name in self.listed_categories or memberships.kind_of(one) in replaced]
        kept = [one for one in held if not given or one not in lost]
        return [category for category in self.categories if category in given + kept]


def _without_erased_data(listed: ListedPerson, was_erased: Callable[[str], bool]) -> ListedPerson:
    """The row less what an erasure took back. Nothing tells an old row from a new one, or from a namesake's."""
    if was_erased(listed.name) or was_erased(listed.listed_as):
        listed = replace(listed, remarks=[Finding(Cause.ERASED), *listed.remarks])
        listed.drop_given_consents()
    if was_erased(listed.guardian):
        remarks = [Finding(Cause.GUARDIAN_ERASED), *listed.remarks]
        listed = replace(listed, guardian="", phone="", email="", note="", remarks=remarks)
    return listed


def _update(person: Person, actor: Staff | None, row: RowOutcome) -> None:
    """Gives the person what the preview showed as different. Their time of sign-up, and so their place, stays."""
    try:
        if row.cause == Cause.CANCELS:
            attendance.cancel(person=person, actor=actor)
        # Consents are given first and withdrawn last, so that nobody is out of play in between.
        for found in sorted(row.differences, key=lambda found: (found.withdraws, COLUMNS.index(found.column))):
            found.column.save(person, actor, found)
    except Refused as refusal:
        raise Refused(f"{_('Row %(number)s') % {'number': row.listed.row}}: {refusal.message}") from None
