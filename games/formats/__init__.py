"""The ways to run a game. Only this package asks for one by name; everyone else asks `format_of(rules)`."""

from collections.abc import Iterator

from games.formats import duels, tables
from games.formats.all_play_all import ALL_PLAY_ALL
from games.formats.base import Format
from games.formats.bracket import course
from games.formats.checking import record_faults
from tournament.record import GameRecord
from tournament.rules import Rules

_KNOCK_OUT = Format(draw=lambda *_: (), undrawn_rounds=lambda *_: 0, finals_only=True)
_FOR_DUELS = {"swiss": duels.SWISS, "lots": duels.LOTS, "all_play_all": ALL_PLAY_ALL, "knock_out": _KNOCK_OUT}
_FOR_TABLES = _FOR_DUELS | {"swiss": tables.SWISS, "lots": tables.LOTS}


def format_of(rules: Rules) -> Format:
    """Here and below, `rules` are one game's."""
    return (_FOR_TABLES if rules.at_tables else _FOR_DUELS)[rules.pairing]


def has_finals(rules: Rules) -> bool:
    return bool(rules.finalists) or format_of(rules).finals_only


def undrawn_rounds(game: GameRecord, rules: Rules) -> int:
    return 0 if game.ended else format_of(rules).undrawn_rounds(game, rules)


def rounds_are_over(game: GameRecord, rules: Rules) -> bool:
    """All played, or ended early. Finals may still follow."""
    latest_first = (match for round_ in reversed(game.rounds) for match in round_.matches)
    return not undrawn_rounds(game, rules) and not any(match.is_open for match in latest_first)


def is_finished(game: GameRecord, rules: Rules) -> bool:
    if game.finals:
        return course(game.finals, rules).is_over
    return rounds_are_over(game, rules) and (game.cancelled or not has_finals(rules))


def can_be_joined(game: GameRecord, rules: Rules) -> bool:
    if format_of(rules).finals_only:
        return not (game.ended or game.finals)
    return not (game.ended or rounds_are_over(game, rules))


def game_faults(game: GameRecord, rules: Rules) -> Iterator[str]:
    return record_faults(game, rules, format_of(rules))
