"""How to draw each format with slips of paper, for the fallback sheet."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from games.engine.formats import format_of
from games.models import stages_of
from games.setup.stage_words import dealing_by_hand, entering
from games.setup.words import in_stage
from tournament.models import Game


def drawing_by_hand(games: Iterable[Game]) -> list[tuple[str, tuple[str, ...]]]:
    """The names of games that are drawn alike, and the steps. The names are blank if that is all of them."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for game in games:
        alike.setdefault(tuple(_steps(game)), []).append(game.label)
    return [(", ".join(names) if len(alike) > 1 else "", steps) for steps, names in alike.items()]


def _steps(game: Game) -> Iterator[str]:
    stages, before = stages_of(game), None
    for index, stage in enumerate(stages):
        rules = stage.rules
        steps = [*dealing_by_hand(rules, before, has_seeded=bool(game.seeded)), *format_of(rules).by_hand(rules, _)]
        if len(game.stage_settings) > 1:
            first, *others = *entering(rules, before, follows_players=bool(game.going_on)), *steps
            steps = [in_stage(index, first), *others]
        yield from steps
        before = rules
