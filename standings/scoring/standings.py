"""Scores an event record: every ranking, and the throws still needed."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.engine.facts import GameRecord, Record, Throw
from games.engine.ranking.levels import Level, after_throws, placings
from standings.scoring.categories_and_teams import category_rows, team_rows
from standings.scoring.game import game_ranking
from standings.scoring.general import general_rows
from standings.scoring.rows import (
    GENERAL,
    TEAMS,
    CategoryRanking,
    Classification,
    GameRanking,
    GeneralRow,
    Row,
    TeamRow,
    Tie,
    placed,
    throws_counted,
    tied,
)


@dataclass(frozen=True)
class Standings:
    games: list[GameRanking]
    # Empty where the event has no general classification.
    general: dict[int, GeneralRow]
    # The ties for which a throw would count now.
    ties: list[Tie]
    # Positions of the general throws that count.
    counted_throws: set[int]
    final: bool
    categories: list[CategoryRanking]
    teams: list[TeamRow]
    has_general: bool
    podium_places: int
    record_format: int
    # The classifications whose order is not yet ready for throws, so that any of theirs may still come to count.
    unready: set[Classification]

    @property
    def dice_needed(self) -> list[Tie]:
        return [tie for tie in self.ties if tie.needed]

    @property
    def main(self) -> list[Classification]:
        """The classifications that have a podium of their own, and categories under them."""
        return [GENERAL] if self.has_general else [Classification(position) for position in range(len(self.games))]

    @cached_property
    def classifications(self) -> list[Classification]:
        """Every one worth showing, in order. A category that is empty, or has everyone in it, is left out."""
        shown = [GENERAL, *self._under(GENERAL)] if self.has_general else []
        for game in map(Classification, range(len(self.games))):
            shown += [game, *self._under(game)]
        return [*shown, TEAMS] if self.teams else shown

    def _under(self, main: Classification) -> list[Classification]:
        whole = sum(row.place is not None for row in self.rows(main).values())
        return [
            ranking.classification
            for ranking in self.categories
            if ranking.game == main.game
            and ranking.rows
            and (len(ranking.rows) < whole or ranking.counted_throws or ranking.classification in self._awaiting_throws)
        ]

    @cached_property
    def _awaiting_throws(self) -> set[Classification]:
        return {tie.classification for tie in self.dice_needed}

    def rows(self, of: Classification) -> Mapping[int, Row]:
        """A classification's rows, by start number and in order. The teams' are in `teams`."""
        if of.category is not None:
            return next(ranking.rows for ranking in self.categories if ranking.classification == of)
        return {} if of.teams else self.general if of.game is None else self.games[of.game].rows

    def podium_of(self, of: Classification) -> list[Row]:
        """The players whom a classification honours. Beside a general one, a game honours its winner alone."""
        if self.has_general and of.game is not None:
            return [row for row in self.games[of.game].rows.values() if row.won]
        return [row for row in self.rows(of).values() if row.place and row.place <= self.podium_places]

    def is_settled(self, of: Classification) -> bool:
        """Whether the places that it honours are decided: a game's need not wait for the other games."""
        if of.game is None:
            return self.final
        return self.games[of.game].finished and self._awaiting_throws.isdisjoint((of, Classification(of.game)))

    def tie_among(self, of: Classification, players: Collection[int]) -> Tie | None:
        return next((tie for tie in self.ties if (tie.classification, set(tie.players)) == (of, set(players))), None)

    def is_at_the_cut(self, tie: Tie) -> bool:
        """Whether the tie decides who goes through to the next stage."""
        return tie.game is not None and tie.needed and not self.games[tie.game].finished


class _MainRanking(NamedTuple):
    game: int | None
    rows: Mapping[int, Row]
    levels: list[Level]
    throws: Sequence[Throw]
    # It is finished and needs no throw, so its categories' throws count.
    settled: bool
    # A tie down to this place needs a throw.
    thrown_for: int


def score(record: Record) -> Standings:
    rules, disqualified = record.rules, record.disqualified
    rankings = [game_ranking(game, disqualified) for game in record.games]
    ties, mains = [], []
    for position, (game, ranking) in enumerate(zip(record.games, rankings, strict=True)):
        thrown_for = 1 if rules.general or game.stages[0].rules.is_bracket else rules.podium
        own, throws = _game_ties(position, game, ranking, thrown_for), game.stages[-1].throws
        ties += own
        is_settled = ranking.finished and _need_no_throw(own)
        mains.append(_MainRanking(position, ranking.rows, ranking.levels, throws, is_settled, thrown_for))
    # The bonuses change the general ties, so general throws wait for every title.
    settled = bool(rankings) and all(main.settled for main in mains)

    general: dict[int, GeneralRow] = {}
    counted_throws: set[int] = set()
    if rules.general:
        rows, levels = general_rows(record, rankings)
        levels = after_throws(levels, record.throws if settled else ())
        places = placings(levels)
        general, counted_throws = placed(rows, places), throws_counted(places)
        if settled:
            ties += [Tie(None, tie.place, tie.players, needed=tie.place <= rules.podium) for tie in tied(places)]
        mains = [_MainRanking(None, general, levels, record.throws, settled and _need_no_throw(ties), rules.podium)]

    categories, category_ties = _categories(record, mains)
    ties += category_ties
    unready = {Classification(position) for position, ranking in enumerate(rankings) if not ranking.finished}
    unready |= {Classification(main.game, name) for main in mains if not main.settled for name in record.categories}
    return Standings(
        games=rankings,
        general=general,
        ties=ties,
        counted_throws=counted_throws,
        final=settled and _need_no_throw(ties),
        categories=categories,
        teams=team_rows(record, [main.rows for main in mains]),
        has_general=rules.general,
        podium_places=rules.podium,
        record_format=record.format,
        unready=unready if settled else unready | {GENERAL},
    )


def _game_ties(position: int, game: GameRecord, ranking: GameRanking, thrown_for: int) -> list[Tie]:
    awaited = [Tie(position, t.place, t.players, needed=True, group=t.group) for t in ranking.cut.ties]
    in_awaited = {player for tie in awaited for player in tie.players}
    # At a cut, those who went out earlier wait for the last stage's throws.
    present = set(game.players if ranking.finished or not game.reached else game.stage.entrants) - in_awaited
    others = [
        Tie(position, tie.place, tie.players, ranking.finished and tie.place <= thrown_for)
        for tie in ranking.ties
        if present.issuperset(tie.players)
    ]
    return sorted(awaited + others, key=lambda tie: (tie.group is None, tie.group, tie.place))


def _need_no_throw(ties: list[Tie]) -> bool:
    return not any(tie.needed for tie in ties)


def _categories(record: Record, mains: list[_MainRanking]) -> tuple[list[CategoryRanking], list[Tie]]:
    """Each category's rows under each main classification, and the ties in them for which a throw would count."""
    members = {name: {p.number for p in record.players if name in p.categories} for name in record.categories}
    rankings, ties = [], []
    for main in mains:
        throws = main.throws if main.settled else ()
        for name in record.categories:
            rows, places = category_rows(name, members[name], main.rows, main.levels, throws)
            rankings.append(CategoryRanking(name, main.game, rows, throws_counted(places)))
            if main.settled:
                ties += [Tie(main.game, t.place, t.players, t.place <= main.thrown_for, name) for t in tied(places)]
    return rankings, ties
