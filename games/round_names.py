"""What a round is called, and how far a game has come."""

from django.utils.translation import gettext as _

from games.engine.facts import GameRecord, Match
from games.engine.formats import format_of
from games.engine.formats.ahead import current_round
from games.engine.stages import bracket_of, is_at_a_cut, is_finished, stage_to_seed, undrawn_rounds


def round_name(game: GameRecord, number: int, match: Match | None = None) -> str:
    """Such as "round 2" or "semi-final", for a round or one match of it. `number` counts on through the stages."""
    if number <= game.rounds_before or not (bracket := bracket_of(game)):
        return _("round %(number)s") % {"number": number}
    return bracket.round_name(number - game.rounds_before, _, match)


def round_being_played(game: GameRecord) -> int:
    """The round that the game has reached. Rounds that were only drawn ahead do not count."""
    return len(game.rounds) if format_of(game.stage.rules).waits_for_results else current_round(game.rounds)


def leads_to_a_bracket(game: GameRecord) -> bool:
    """Whether the stage to be drawn next is one. Pages call it the finals."""
    index = stage_to_seed(game)
    return index is not None and game.stages[index].rules.is_bracket


def game_state(game: GameRecord) -> str:
    """Such as "not begun", "round 2 of 4", "semi-final" or "finished"."""
    if is_finished(game):
        return _("cancelled") if game.cancelled else _("finished")
    if not game.begun:
        return _("not begun")
    if is_at_a_cut(game):
        return _("before the finals") if leads_to_a_bracket(game) else _("before the next stage")
    if format_of(game.stage.rules).is_bracket:
        return round_name(game, round_being_played(game))
    return _("round %(number)d of %(rounds)d") % {
        "number": round_being_played(game),
        "rounds": len(game.rounds) + undrawn_rounds(game),
    }
