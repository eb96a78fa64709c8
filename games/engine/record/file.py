"""An event record as its file spells it, in formats 1 and 2, and the facts that it states."""

from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from games.engine import facts
from games.engine.facts import How, Name, Number, Player, Throw
from games.engine.formats import format_of, has_bracket
from games.engine.record.checking import RecordError
from tournament.limits import MAX_NAME_LENGTH, MAX_SCORE
from tournament.rules import NO_SETTINGS, RULEBOOK, GameSettings, Halves, Rules


class Match(Struct, forbid_unknown_fields=True, gc=False):
    """A duel has `a` and `b`, and a table has `players`."""

    a: Number = 0
    b: Number = 0
    winner: Number | None = None
    how: How | None = None
    players: tuple[Number, ...] = ()
    places: dict[int, int] | None = None
    scores: dict[int, Annotated[int, Meta(ge=-MAX_SCORE, le=MAX_SCORE)]] | None = None
    third_place: bool = False

    def as_facts(self, place: str, rules: Rules) -> facts.Match:
        if fault := self._table_fault(rules.table_size) if rules.at_tables else self._duel_fault():
            raise RecordError(f"{place}: {fault}")
        players = self.players or (self.a, self.b)
        return facts.Match(players, self.winner, self.how, self.places, self.scores, self.third_place, rules.at_tables)

    def _duel_fault(self) -> str | None:
        if self.players or self.places is not None:
            return "only a table has players and places, and this game's table_size is 2"
        return None if self.a and self.b else f"missing required field `{'b' if self.a else 'a'}`"

    def _table_fault(self, size: int) -> str | None:
        if self.a or self.b or self.winner or self.how:
            return "a table has players and places, and no a, b, winner or how"
        if not 2 <= len(self.players) <= size:
            return f"a table seats 2 to {size}, and this one has {len(self.players)}"
        return None


class Round(Struct, forbid_unknown_fields=True, gc=False):
    matches: tuple[Match, ...] = ()
    bye: Number | None = None
    requested_byes: dict[int, Halves] = {}

    def as_facts(self, place: str, rules: Rules) -> facts.Round:
        matches = (match.as_facts(f"{place}, match {number}", rules) for number, match in enumerate(self.matches, 1))
        return facts.Round(tuple(matches), self.bye, self.requested_byes)


class Finals(Struct, forbid_unknown_fields=True):
    seeds: tuple[Number, ...]
    rounds: tuple[Round, ...] = ()


class Game(Struct, forbid_unknown_fields=True):
    name: Name
    players: tuple[Number, ...]
    withdrawn: tuple[Number, ...] = ()
    ended: bool = False
    rounds: tuple[Round, ...] = ()
    throws: tuple[Throw, ...] = ()
    settings: GameSettings = field(default=NO_SETTINGS, name="rules")
    category: Name | None = None
    finals: Finals | None = None

    def as_facts(self, event_rules: Rules) -> facts.GameRecord:
        place, rules, finals = f"game {self.name!r}", event_rules.with_settings(self.settings), self.finals

        def read(where: str, rounds: tuple[Round, ...]) -> tuple[facts.Round, ...]:
            return tuple(round_.as_facts(f"{where}, round {number}", rules) for number, round_ in enumerate(rounds, 1))

        stages = list(facts.stages_for(rules))
        if self.rounds:
            if format_of(rules).is_bracket:
                raise RecordError(f"{place}: a knock_out has no rounds, only finals")
            stages[0] = replace(stages[0], rounds=read(place, self.rounds))
        if finals:
            if not has_bracket(rules):
                raise RecordError(f"{place}, finals: the game has none (rules.finalists, in format 2)")
            stages[-1] = replace(stages[-1], seeds=finals.seeds, rounds=read(f"{place}, finals", finals.rounds))
        return facts.GameRecord(
            name=self.name,
            players=self.players,
            withdrawn=self.withdrawn,
            ended=self.ended,
            stages=tuple(stages),
            throws=self.throws,
            settings=self.settings,
            category=self.category,
        )


class Record(Struct, kw_only=True):
    format: int
    event: Annotated[str, Meta(max_length=2 * MAX_NAME_LENGTH)]
    seed: str | None = None
    rules: Rules = RULEBOOK
    categories: tuple[Name, ...] = ()
    players: tuple[Player, ...]
    games: tuple[Game, ...]
    throws: tuple[Throw, ...] = ()

    def as_facts(self) -> facts.Record:
        return facts.Record(
            format=self.format,
            event=self.event,
            seed=self.seed,
            rules=self.rules,
            categories=self.categories,
            players=self.players,
            games=tuple(game.as_facts(self.rules) for game in self.games),
            throws=self.throws,
        )
