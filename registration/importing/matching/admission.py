"""Admitting one row: its games, categories and seats, or why it is left out."""

import hashlib
from dataclasses import replace
from functools import cache

from registration.categories import counterpart, games_for, games_required, open_to
from registration.importing.columns import COLUMNS, as_listed, differences_between
from registration.importing.columns.consents import is_outdated
from registration.importing.columns.games import Games
from registration.importing.columns.groups import kind_of
from registration.importing.findings import Cause, Finding
from registration.importing.listed import Decision, ListedPerson
from registration.importing.matching.outcome import RowOutcome
from registration.models import Person
from registration.services.seats import free_seats, take_seat
from registration.services.signup import SignUp
from tournament.models import Category, Event, Game


class Admission:
    """Completes the outcome of each identified row, counting off the free seats."""

    def __init__(
        self, event: Event, people: list[ListedPerson], *, may_exempt: bool, admit_short: bool, key: str
    ) -> None:
        self.event, self.may_exempt, self.admit_short, self.key = event, may_exempt, admit_short, key
        self.free = free_seats(event)
        self.games = {game.name: game for game in self.free}
        self.labels = {game.name: game.label for game in event.games.all()}
        self.categories, self.teams = list(event.categories.all()), {team.name: team for team in event.teams.all()}
        self.listed_categories = {name for listed in people for name in listed.categories}
        self.required = cache(lambda on_offer: games_required(event, on_offer=on_offer))

    def key_of(self, listed: ListedPerson) -> str:
        """The one-time key for a row that staff called another person, or a blank for any other."""
        is_needed = self.key and listed.decision == Decision.ANOTHER
        return hashlib.sha256(f"{self.key} {listed.key}".encode()).hexdigest()[:32] if is_needed else ""

    def decide(self, row: RowOutcome) -> None:
        if not row.problems:
            self._admit(row)
        elif row.person and not row.person.cancelled:
            self._compare(row, row.person)

    def _admit(self, row: RowOutcome) -> None:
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
            key=self.key_of(listed),
            categories=categories,
            team=self.teams.get(listed.team),
        )
        row.seats = {game: take_seat(self.free, game) for game in chosen}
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
        if listed.decision == Decision.RESIGN and row.resigns:
            row.problems = [Finding(Cause.CANCELS, person.number)]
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
        elif len(games) < required and not person.exempt and any(one.about == Games.role for one in found):
            row.differences = [one for one in row.differences if one.about != Games.role]
            row.problems.append(Finding(Cause.TOO_FEW_GAMES, required))
        if listed.decision == Decision.UPDATE:
            row.problems[0] = Finding(Cause.UPDATED if row.differences else Cause.REGISTERED, person.number)

    def _categories_after(self, person: Person, listed: ListedPerson) -> list[Category]:
        """Their categories after an update. A new one replaces those of its kind: a class, but not one for girls."""
        given = [category for category in self.categories if category.name in listed.categories]
        held = list(person.categories.all())
        replaced = {kind_of(category) for category in given if category not in held}
        kept = [one for one in held if not (given and (one.name in self.listed_categories or kind_of(one) in replaced))]
        return [category for category in self.categories if category in given + kept]
