"""An event record as its file spells it, in formats 1 to 3, and the facts that it states."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from games.engine import facts
from games.engine.facts import FORMAT_OF_STAGES, Adjustment, BracketPart, How, Name, Number, Player, Throw
from games.engine.formats import format_of
from games.engine.record.checking import RecordError
from tournament.limits import MAX_NAME_LENGTH, MAX_SCORE, MAX_STAGES
from tournament.rules import NO_SETTINGS, RULEBOOK, GameSettings, Halves, Rules, StageSettings

_Score = (
    Annotated[int, Meta(ge=-MAX_SCORE, le=MAX_SCORE)]
    | Annotated[float, Meta(ge=-MAX_SCORE, le=MAX_SCORE, multiple_of=0.5)]
)


def needs_format_3(place: str) -> RecordError:
    return RecordError(f'{place}: formats 1 and 2 cannot hold this; it needs "format": 3')


class Match(Struct, forbid_unknown_fields=True, gc=False):
    """A duel has `a` and `b`, and a table has `players`."""

    a: Number = 0
    b: Number = 0
    winner: Number | None = None
    how: How | None = None
    players: tuple[Number, ...] = ()
    places: dict[int, int] | None = None
    scores: dict[int, _Score] | None = None
    third_place: bool = False
    bracket: BracketPart = ""

    def as_facts(self, place: str, rules: Rules) -> facts.Match:
        if fault := self._table_fault(rules.table_size) if rules.at_tables else self._duel_fault():
            raise RecordError(f"{place}: {fault}")
        if self.bracket and not format_of(rules).has_bracket_parts:
            raise RecordError(f"{place}: only a match of a double_knock_out has a bracket")
        players = self.players or (self.a, self.b)
        return facts.Match(
            players, self.winner, self.how, self.places, self.scores, self.third_place, rules.at_tables, self.bracket
        )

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
    byes: tuple[Number, ...] = ()
    partial: bool = False

    def as_facts(self, place: str, rules: Rules) -> facts.Round:
        matches = (match.as_facts(f"{place}, match {number}", rules) for number, match in enumerate(self.matches, 1))
        byes = self.byes if self.bye is None else (self.bye, *self.byes)
        return facts.Round(tuple(matches), byes, self.requested_byes, self.partial)


def _read(place: str, rounds: tuple[Round, ...], rules: Rules) -> tuple[facts.Round, ...]:
    return tuple(round_.as_facts(f"{place}, round {number}", rules) for number, round_ in enumerate(rounds, 1))


class Finals(Struct, forbid_unknown_fields=True):
    seeds: tuple[Number, ...]
    rounds: tuple[Round, ...] = ()


class Stage(Struct, forbid_unknown_fields=True):
    settings: StageSettings = field(default_factory=StageSettings, name="rules")
    groups: tuple[tuple[Number, ...], ...] | None = None
    seeds: tuple[Number, ...] | None = None
    rounds: tuple[Round, ...] = ()
    annulled: tuple[Number, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    throws: tuple[Throw, ...] = ()

    def as_facts(self, place: str, undrawn: facts.Stage) -> facts.Stage:
        return replace(undrawn, **asdict(self) | {"rounds": _read(place, self.rounds, undrawn.rules)})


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
    seeded: tuple[Number, ...] = ()
    stages: tuple[Stage, ...] | None = None

    def as_facts(self, event_rules: Rules, version: int) -> facts.GameRecord:
        read = self._stages if version >= FORMAT_OF_STAGES else self._rounds_and_finals
        stages = read(f"game {self.name!r}", event_rules.with_settings(self.settings))
        alike = {key: value for key, value in asdict(self).items() if key not in ("rounds", "finals", "throws")}
        return replace(facts.GameRecord(**alike), stages=stages)

    def _stages(self, place: str, rules: Rules) -> tuple[facts.Stage, ...]:
        for key in ("rounds", "finals", "throws"):
            if getattr(self, key):
                raise RecordError(f"{place}, {key}: format 3 has stages in place of rounds, finals and throws")
        if rules.finalists:
            raise RecordError(f"{place}, rules.finalists: in format 3 the finals are a knock_out stage with a field")
        own = (Stage(),) if self.stages is None else self.stages
        if not 1 <= len(own) <= MAX_STAGES:
            raise RecordError(f"{place}, stages: there are {len(own)}, and a game has 1 to {MAX_STAGES}")
        undrawn = facts.stages_for(rules, [stage.settings for stage in own])
        return tuple(stage.as_facts(f"{place}, stage {at + 1}", undrawn[at]) for at, stage in enumerate(own))

    def _rounds_and_finals(self, place: str, rules: Rules) -> tuple[facts.Stage, ...]:
        if self.stages is not None or any(round_.byes for round_ in self.rounds):
            raise needs_format_3(f"{place}, {'byes' if self.stages is None else 'stages'}")
        if rules.pairing not in facts.PAIRINGS_OF_FORMAT_2:
            raise RecordError(f'{place}, rules.pairing: a {rules.pairing} needs "format": 3')
        stages, finals = [replace(stage, throws=self.throws) for stage in facts.stages_for(rules)], self.finals
        if self.rounds:
            if rules.is_bracket:
                raise RecordError(f"{place}: a knock_out has no rounds, only finals")
            stages[0] = replace(stages[0], rounds=_read(place, self.rounds, rules))
        if finals:
            if not stages[-1].rules.is_bracket:
                raise RecordError(f"{place}, finals: the game has none (rules.finalists, in format 2)")
            stages[-1] = replace(stages[-1], seeds=finals.seeds, rounds=_read(f"{place}, finals", finals.rounds, rules))
        return tuple(stages)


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
        games = tuple(game.as_facts(self.rules, self.format) for game in self.games)
        return replace(facts.Record(**asdict(self)), games=games)


class _OlderPlayer(Player, frozen=True):
    """Formats 1 and 2 pass over these keys, whatever they hold."""

    name: Any = ""
    members: Any = ()


class OlderRecord(Record, kw_only=True):
    players: tuple[_OlderPlayer, ...]

    def as_facts(self) -> facts.Record:
        players = tuple(replace(Player(**asdict(player)), name="", members=()) for player in self.players)
        return replace(super().as_facts(), players=players)
