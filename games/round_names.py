"""What a round is called, and how far a game has come."""

from django.utils.translation import gettext as _

from games.engine.facts import GameRecord, Match
from games.engine.formats import format_of
from games.engine.formats.ahead import current_round
from games.engine.formats.bracket import Course
from games.engine.stages import bracket_of, is_at_a_cut, is_finished, rounds_planned, stage_to_seed
from games.state import EventState, MatchRow


def round_name(game: GameRecord, number: int) -> str:
    """Such as "round 2" or "semi-final". `number` counts on through the stages."""
    return _name(game, bracket_of(game), number)


def round_name_of(state: EventState, match: MatchRow) -> str:
    """It may differ from that of the whole round, as the match for third place does."""
    return _name(state.record.games[match.game], state.brackets[match.game], match.round, match.facts)


def _name(game: GameRecord, bracket: Course | None, number: int, match: Match | None = None) -> str:
    if number <= game.rounds_before or not bracket:
        return _("round %(number)s") % {"number": number}
    return bracket.round_name(number - game.rounds_before, _, match)


def round_heading(game: GameRecord, number: int) -> str:
    """The round's name above a list of its matches, which says if more are to be drawn."""
    if game.rounds[number - 1].partial:
        return _("round %(number)s: the first pairs") % {"number": number}
    return round_name(game, number)


def round_being_played(game: GameRecord) -> int:
    """The round that the game has reached. Rounds that were only drawn ahead or in part do not count."""
    return game.rounds_drawn if format_of(game.stage.rules).waits_for_results else current_round(game.rounds)


def rounds_under_way(game: GameRecord) -> str:
    """Such as "2", or "2–3" once the next round has early pairs."""
    number = round_being_played(game)
    return f"{number}–{number + 1}" if game.stage.partial_round else str(number)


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
    if game.stage.rules.is_bracket:
        return round_name(game, round_being_played(game))
    if game.stage.partial_round and game.rounds_drawn:
        return _("rounds %(numbers)s of %(rounds)d") % {
            "numbers": rounds_under_way(game),
            "rounds": rounds_planned(game),
        }
    return _("round %(number)d of %(rounds)d") % {
        "number": round_being_played(game),
        "rounds": rounds_planned(game),
    }
