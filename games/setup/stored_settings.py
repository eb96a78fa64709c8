"""Which of its settings a game stores."""

import json
from typing import Any

import msgspec

from games.engine.formats import applies
from tournament.models import Game
from tournament.rules import SETTING_NAMES, GameSettings, Rules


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
