"""Deciding what becomes of one row: its games, categories and seats, or why it is left out."""

import hashlib
from dataclasses import replace
from functools import cache

from registration.categories import counterpart, games_for, games_required, has_age_band, open_to
from registration.importing.entries import Decision, Entry
from registration.importing.findings import Cause, Finding
from registration.importing.matching.differences import from_person
from registration.importing.matching.fates import LeftOut, Newcomer
from registration.importing.matching.identity import Identity
from registration.models import Person
from registration.services.seats import free_seats, take_seat
from registration.services.signup import SignUp
from tournament.models import Category, Event, Game


class Planner:
    """Turns identified rows into newcomers and rows left out, counting off the free seats."""

    def __init__(self, event: Event, entries: list[Entry], *, may_exempt: bool, admit_short: bool, key: str) -> None:
        self.event, self.may_exempt, self.admit_short, self.key = event, may_exempt, admit_short, key
        self.free = free_seats(event)
        self.games = {game.name: game for game in self.free}
        self.labels = {game.name: game.label for game in event.games.all()}
        self.categories, self.teams = list(event.categories.all()), {team.name: team for team in event.teams.all()}
        self.listed_categories = {name for entry in entries for name in entry.categories}
        self.required = cache(lambda on_offer: games_required(event, on_offer=on_offer))

    def key_of(self, entry: Entry) -> str:
        """The one-time key for a row that staff called another person, or a blank for any other."""
        is_needed = self.key and entry.decision == Decision.ANOTHER
        return hashlib.sha256(f"{self.key} {entry.key}".encode()).hexdigest()[:32] if is_needed else ""

    def decide(self, identity: Identity) -> Newcomer | LeftOut:
        entry = identity.entry
        if identity.verdict and identity.person:
            return self._known(entry, identity.verdict, identity.person)
        if identity.verdict:
            return LeftOut(entry, [identity.verdict], differences=identity.differences)
        categories = [category for category in self.categories if category.name in entry.categories]
        chosen, required, dropped = self._games(entry, categories)
        exempt = self.may_exempt and (entry.exempt or (self.admit_short and len(chosen) < required))
        problems = entry.problems
        if not problems and not chosen:
            problems = dropped or [Finding(Cause.NO_GAMES)]
        elif not problems and len(chosen) < required and not exempt:
            problems = [Finding(Cause.TOO_FEW_GAMES, required), *dropped]
        if not entry.decision and (erased := Finding(Cause.ERASED)) in entry.remarks:
            problems = [erased, *problems]
        if problems:
            return LeftOut(entry, problems + identity.remarks, differences=identity.differences)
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
        return Newcomer(entry, signup, seats, entry.remarks + dropped + identity.remarks, identity.differences)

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
        """The row of someone signed up, with what an update would change. A row with problems can only withdraw."""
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
        """Their categories after an update. They keep those that the list never uses, such as one for women."""
        given = [category for category in self.categories if category.name in entry.categories]
        has_band = any(map(has_age_band, given))
        kept = [
            category
            for category in person.categories.all()
            if not given or not (category.name in self.listed_categories or (has_band and has_age_band(category)))
        ]
        return [category for category in self.categories if category in given + kept]
