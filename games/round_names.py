"""What a round is called, and how far a game has come."""

from django.utils.translation import gettext as _

from games.engine.formats import format_of, has_finals, is_finished, rounds_are_over
from games.engine.formats.ahead import current_round
from games.engine.formats.bracket import course
from games.engine.record.facts import GameRecord
from tournament.rules import Rules


def round_name(game: GameRecord, rules: Rules, number: int, *, third_place: bool = False) -> str:
    """Such as "round 2" or "semi-final". `number` counts on through the finals, and `rules` are the game's."""
    if game.finals is None or number <= len(game.rounds):
        return _("round %(number)s") % {"number": number}
    to_come = course(game.finals, rules).rounds - (number - len(game.rounds))
    return finals_round_name(to_come, at_tables=rules.at_tables, third_place=third_place)


def finals_round_name(rounds_to_come: int, *, at_tables: bool, third_place: bool = False) -> str:
    if third_place:
        return _("match for third place")
    if at_tables:
        return _("semi-final tables") if rounds_to_come else _("final table")
    names = [_("final"), _("semi-final"), _("quarter-final")]
    if rounds_to_come < len(names):
        return names[rounds_to_come]
    return _("1/%(matches)d-final") % {"matches": 1 << rounds_to_come}


def round_being_played(game: GameRecord, rules: Rules) -> int:
    """The round before the finals that the game has reached. Rounds that were only drawn ahead do not count."""
    return len(game.rounds) if format_of(rules).waits_for_results else current_round(game)


def game_state(game: GameRecord, rules: Rules) -> str:
    """Such as "not begun", "round 2 of 4", "semi-final" or "finished"."""
    if is_finished(game, rules):
        return _("cancelled") if game.cancelled else _("finished")
    if not game.begun:
        return _("not begun")
    if game.finals:
        return round_name(game, rules, current_round(game, with_finals=True))
    if has_finals(rules) and rounds_are_over(game, rules):
        return _("before the finals")
    return _("round %(number)d of %(rounds)d") % {
        "number": round_being_played(game, rules),
        "rounds": len(game.rounds) + game.undrawn_rounds(rules),
    }
