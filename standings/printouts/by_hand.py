"""How to draw each format with slips of paper, for the fallback sheet."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.engine.facts import stages_for
from games.engine.formats import format_of
from tournament.models import Game
from tournament.rules import Rules


def drawing_by_hand(games: Iterable[tuple[Game, Rules]]) -> list[tuple[str, tuple[str, ...]]]:
    """The names of games that are drawn alike, and the steps. The names are blank if that is all of them."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for game, rules in games:
        steps = tuple(step for stage in stages_for(rules) for step in format_of(stage.rules).by_hand(stage.rules, _))
        alike.setdefault(steps, []).append(game.label)
    return [(", ".join(names) if len(alike) > 1 else "", steps) for steps, names in alike.items()]
