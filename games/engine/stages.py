"""Where a game stands among its stages. Each stage's format answers for that stage."""

from games.engine.facts import GameRecord, Record
from games.engine.formats import format_of
from games.engine.formats.base import Amendment
from games.engine.formats.bracket import Course


def undrawn_rounds(game: GameRecord) -> int:
    """How many rounds of the present stage are still to be drawn. A bracket's come with no draw."""
    return 0 if game.ended else format_of(game.stage.rules).undrawn_rounds(game)


def undrawn_matches(record: Record, game: GameRecord) -> int:
    in_play, to_come = record.in_play(game), () if game.cancelled else game.stages[game.reached :]
    return sum(format_of(stage.rules).undrawn_matches(game, stage, in_play) for stage in to_come)


def stage_is_over(game: GameRecord) -> bool:
    return format_of(game.stage.rules).is_over(game)


def stage_to_seed(game: GameRecord) -> int | None:
    """The index of the next stage whose entrants are still to be chosen. A first stage of rounds has none to choose."""
    index = game.reached if format_of(game.stage.rules).is_bracket and not game.begun else game.reached + 1
    return index if index < len(game.stages) and not game.cancelled else None


def is_at_a_cut(game: GameRecord) -> bool:
    """Whether one stage is over, and the next is not drawn yet."""
    return bool(stage_to_seed(game)) and stage_is_over(game)


def is_finished(game: GameRecord) -> bool:
    return stage_to_seed(game) is None and stage_is_over(game)


def can_be_joined(game: GameRecord) -> bool:
    return not (game.ended or game.stage.is_seeded or stage_is_over(game))


def follow_results(game: GameRecord) -> list[Amendment]:
    return format_of(game.stage.rules).follow_results(game)


def bracket_of(game: GameRecord) -> Course | None:
    """The course of the present stage, if that is a bracket and is drawn."""
    return format_of(game.stage.rules).course(game.stage)


def awaited(game: GameRecord) -> set[int]:
    """Those who have a match to come in a bracket."""
    return bracket.awaited if (bracket := bracket_of(game)) else set()
