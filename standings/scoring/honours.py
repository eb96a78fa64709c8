"""Who gets which prize. Prizes follow from the standings and the organiser's choices, and change neither."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from games.engine.facts import Record
from standings.scoring.rows import AWARDS, GENERAL, TEAMS, Classification, Tie
from standings.scoring.standings import Standings
from tournament.points import Exact


class PrizeGroup(StrEnum):
    """Prizes that the organiser orders as one. Each category's are a group too, with a key of their own."""

    MAIN = "main"
    # The games' winners, beside a general classification.
    TITLES = "titles"
    TEAMS = "teams"
    AWARDS = "awards"


class Award(NamedTuple):
    key: int
    title: str
    # None until someone who may have it is chosen.
    player: int | None
    # It does not count for "one prize each".
    is_extra: bool


@dataclass(frozen=True)
class PrizeRules:
    one_each: bool = False
    # The key of each category's group, by its name. What follows goes by such keys.
    category_keys: Mapping[str, str] = field(default_factory=dict)
    places: Mapping[str, int] = field(default_factory=dict)
    priority: Sequence[str] = ()
    ceremony_order: Sequence[str] = ()
    skipped: Collection[str] = ()
    awards: Sequence[Award] = ()

    @property
    def is_set(self) -> bool:
        return bool(self.one_each or self.places or self.awards)


class Honour(NamedTuple):
    # A game's position, or None for the general classification, the teams and special awards.
    game: int | None
    # Among those who may have the prize, so it can be better than in the ranking. 0 for a special award.
    place: int
    # 0 for a team.
    player: int
    points: Exact
    category: str | None = None
    team: str | None = None
    award: Award | None = None

    @property
    def classification(self) -> Classification:
        return AWARDS if self.award else Classification(self.game, self.category, self.team is not None)


def in_order(keys: Iterable[str], order: Sequence[str]) -> list[str]:
    """The keys in the chosen order. One that is new since then keeps its usual position."""
    usual = list(keys)
    chosen = iter(key for key in order if key in usual)
    return [next(chosen) if key in order else key for key in usual]


class Prizes:
    def __init__(self, record: Record, standings: Standings, rules: PrizeRules) -> None:
        self._standings, self._rules = standings, rules
        # Each from the top, in the order in which they are given out.
        self.podiums: dict[Classification, list[Honour]] = {}
        # A prize that "one prize each" kept from someone, and the one that they have instead.
        self.passed_over: list[tuple[Honour, Honour]] = []
        self._held: dict[int, Honour] = {}
        rankings = [*standings.classifications, *self._categories_of_everyone(record), AWARDS]
        usual = [
            PrizeGroup.MAIN,
            *(rules.category_keys.get(name, name) for name in record.categories),
            PrizeGroup.AWARDS,
        ]
        order = [*in_order(usual, rules.priority), PrizeGroup.TITLES, PrizeGroup.TEAMS]
        for of in sorted(rankings, key=lambda of: order.index(self._group(of))):
            self.podiums[of] = self._give(of)

    def _categories_of_everyone(self, record: Record) -> list[Classification]:
        """Those whose ranking only repeats the main one, and yet have prizes of their own."""
        return [
            of
            for ranking in self._standings.categories
            if (of := ranking.classification) not in self._standings.classifications
            and (self._rules.one_each or self._group(of) in self._rules.places)
            and (of.game is None or record.games[of.game].category != of.category)
        ]

    def _group(self, of: Classification) -> str:
        if of.category is not None:
            return self._rules.category_keys.get(of.category, of.category)
        if of in (TEAMS, AWARDS):
            return PrizeGroup.TEAMS if of.teams else PrizeGroup.AWARDS
        return PrizeGroup.MAIN if of in self._standings.main else PrizeGroup.TITLES

    def size(self, of: Classification) -> int:
        return self._rules.places.get(self._group(of), self._standings.podium_places)

    def _give(self, of: Classification) -> list[Honour]:
        standings = self._standings
        match self._group(of):
            case PrizeGroup.TEAMS:
                teams = (row for row in standings.teams if row.place and row.place <= standings.podium_places)
                return [Honour(None, row.place or 0, 0, row.points, team=row.name) for row in teams]
            case PrizeGroup.TITLES:
                # Only the winner can be said to have won, so a title is never passed on.
                return [Honour(of.game, row.place or 0, row.player, row.points) for row in standings.podium_of(of)]
            case PrizeGroup.AWARDS:
                chosen = ((one, Honour(None, 0, one.player, 0, award=one)) for one in self._rules.awards if one.player)
                return [honour for one, honour in chosen if one.is_extra or self._hand(honour)]
        given: list[Honour] = []
        passed: list[int] = []
        size = self.size(of)
        for row in standings.rows(of).values():
            if row.place is None:
                continue
            place = row.place - sum(above < row.place for above in passed)
            if place > size:
                break
            if self._hand(honour := Honour(of.game, place, row.player, row.points, of.category)):
                given.append(honour)
            else:
                passed.append(row.place)
        return given

    def _hand(self, honour: Honour) -> bool:
        """Gives the prize, unless "one prize each" forbids it."""
        if self._rules.one_each and honour.player in self._held:
            self.passed_over.append((honour, self._held[honour.player]))
            return False
        self._held[honour.player] = honour
        return True

    def of(self, of: Classification) -> list[Honour]:
        return self.podiums.get(of, [])

    def is_settled(self, of: Classification) -> bool:
        """With one prize each, a podium hangs on the others."""
        hangs = self._rules.one_each and self._group(of) != PrizeGroup.TITLES
        return self._standings.final if hangs else self._standings.is_settled(of)

    @property
    def all(self) -> list[Honour]:
        """In the order of the ceremony, with each podium from below."""
        rankings = sorted(self.podiums, key=_usual_turn)
        if self._rules.ceremony_order:
            order = in_order(dict.fromkeys(map(self._group, rankings)), self._rules.ceremony_order)
            rankings.sort(key=lambda of: order.index(self._group(of)))
        return [honour for of in rankings for honour in self.podiums[of][:: 1 if of == AWARDS else -1]]

    @property
    def to_reveal(self) -> list[Honour]:
        return [honour for honour in self.all if self._group(honour.classification) not in self._rules.skipped]

    def is_shared_by(self, tie: Tie) -> bool:
        """Whether a throw for the tie would decide a prize."""
        return sum(honour.player in tie.players for honour in self.of(tie.classification)) > 1


def _usual_turn(of: Classification) -> tuple[bool, bool, bool, bool, int, bool]:
    """Special awards, game by game with its categories first, the general categories, the teams, the general podium."""
    return of != AWARDS, of == GENERAL, of.teams, of.game is None, of.game or 0, of.category is None
