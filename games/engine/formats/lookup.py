"""Every format by its name in the settings, and what follows from a game's format. `rules` are always one game's."""

from games.engine.formats import duels, tables
from games.engine.formats.all_play_all import ALL_PLAY_ALL
from games.engine.formats.base import Format
from games.engine.formats.bracket import course
from games.engine.record.facts import GameRecord
from tournament.rules import SETTINGS, Rules, Trait
from tournament.untranslated import gettext_noop

_KNOCK_OUT = Format(gettext_noop("Knock-out"), draw=lambda *_: (), undrawn_rounds=lambda *_: 0, finals_only=True)

FORMATS = {"swiss": duels.SWISS, "lots": duels.LOTS, "all_play_all": ALL_PLAY_ALL, "knock_out": _KNOCK_OUT}
# Those that can also fill tables, as they do it there. `setting_faults` refuses the others.
AT_TABLES = {"swiss": tables.SWISS, "lots": tables.LOTS}


def format_of(rules: Rules) -> Format:
    return (AT_TABLES if rules.at_tables and rules.pairing in AT_TABLES else FORMATS)[rules.pairing]


def has_finals(rules: Rules) -> bool:
    return bool(rules.finalists) or format_of(rules).finals_only


def undrawn_rounds(game: GameRecord, rules: Rules) -> int:
    return 0 if game.ended else format_of(rules).undrawn_rounds(game, rules)


def rounds_are_over(game: GameRecord, rules: Rules) -> bool:
    """Whether they are all played, or were ended early. Finals may still follow."""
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


def traits(rules: Rules) -> set[Trait]:
    """What the game has, of all that a setting may need. static/css/setup.css has a line for each."""
    format_ = format_of(rules)
    has: dict[Trait, bool] = {
        "duels": not rules.at_tables,
        "tables": rules.at_tables,
        "rounds": not format_.finals_only,
        "set-rounds": format_.has_set_rounds,
        "fixed-opponents": format_.fixed_opponents,
        # Tables that are filled in order of standing leave no choice.
        "free-pairs": not (rules.at_tables and format_.waits_for_results),
        "finals": has_finals(rules),
        "general": rules.general,
    }
    return {trait for trait, found in has.items() if found}


def applies(setting: str, rules: Rules) -> bool:
    """Whether the setting means anything beside the game's others."""
    return traits(rules).issuperset(SETTINGS[setting].needs)
