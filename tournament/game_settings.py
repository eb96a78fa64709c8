"""Which settings apply to a game, and which of them it stores."""

import json
from typing import Any

import msgspec

from tournament.models import Game
from tournament.rules import SETTING_NAMES, GameSettings, Rules


def applies(setting: str, rules: Rules) -> bool:
    """Whether the setting means anything beside the game's others. static/css/setup.css hides fields to match."""
    duels, has_rounds = not rules.at_tables, rules.pairing != "knock_out"
    round_by_round = rules.pairing in ("swiss", "lots")
    return {
        "rounds": round_by_round,
        "cycles": rules.pairing == "all_play_all",
        "team_mates_apart": round_by_round if duels else rules.pairing == "lots",
        "sides": duels,
        "win": duels and has_rounds,
        "draw": duels and has_rounds,
        "loss": duels and has_rounds,
        "bye": duels and round_by_round,
        "place_points": rules.at_tables,
        "tie_breaks": has_rounds,
        "finalists": has_rounds,
        "third_place": duels and (rules.finalists > 0 or not has_rounds),
    }.get(setting, True)


def setting_values(rules: Rules) -> dict[str, Any]:
    """Every setting of a game as JSON holds it, with the tie-breaks spelt out."""
    values = {name: getattr(rules, name) for name in SETTING_NAMES} | {"tie_breaks": rules.tie_break_names}
    return dict(json.loads(msgspec.json.encode(values)))


def rules_with(game: Game, settings: dict[str, Any]) -> Rules:
    """The game's rules, were those its own settings."""
    return game.event.rules.with_settings(msgspec.convert(settings, GameSettings, str_keys=True))


def settings_after(game: Game, edits: dict[str, Any]) -> dict[str, Any]:
    """What the game stores after those edits: the settings that apply, and differ from the event's."""
    own, inherited = game.settings | edits, setting_values(game.event.rules)
    rules = rules_with(game, own)
    return {name: value for name, value in own.items() if value != inherited[name] and applies(name, rules)}
