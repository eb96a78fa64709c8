"""The state of play in words: what a round is called, how far a game has come, and what it waits for."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.draw import least_players, stage_to_draw
from games.engine.facts import GameRecord, Match
from games.engine.formats import format_of
from games.engine.formats.base import Obstacle
from games.engine.formats.bracket import Course
from games.engine.groups import group_name
from games.engine.stages import (
    bracket_of,
    is_at_a_cut,
    is_finished,
    leads_to_a_bracket,
    round_being_played,
    rounds_planned,
)
from games.outcomes import result_in_words, with_result
from games.people import as_subjects
from games.state import EventState, MatchRow
from tournament.models import Game

NAMED_MATCHES = 2


def obstacle_in_words(state: EventState, position: int, obstacle: Obstacle) -> str:
    game = state.record.games[position]
    field = {"least": least_players(game), "count": len(state.in_play[position])}
    if obstacle in (Obstacle.TOO_FEW, Obstacle.TOO_MANY):
        field["most"] = format_of(stage_to_draw(state.record, game).rules).most_players
    match obstacle:
        case Obstacle.ENDED:
            return _("The game was cancelled.") if game.cancelled else _("The game was ended early.")
        case Obstacle.ALL_DRAWN if is_finished(game):
            return _("The game is finished.")
        case Obstacle.ALL_DRAWN:
            return _("The finals are drawn.") if game.stage.is_seeded else _("All rounds are drawn.")
        case Obstacle.TOO_FEW if least_players(game) == 2:
            return _("The draw needs at least two players who are checked in.")
        case Obstacle.TOO_FEW:
            return _("The draw needs %(least)d to %(most)d players who are checked in, and has %(count)d.") % field
        case Obstacle.TOO_MANY if game.in_stages:
            return _("A group takes at most %(most)d players. Choose more groups in Settings.") % field
        case Obstacle.TOO_MANY:
            return _("This system takes at most %(most)d players, not %(count)d. Choose another in Settings.") % field
        case Obstacle.ROUNDS_LEFT:
            return _("The next stage comes after the last round.")
        case Obstacle.THROW_NEEDED if game.in_stages:
            return _("A throw is needed before the next stage.")
        case Obstacle.THROW_NEEDED:
            return _("A throw must decide who goes through to the finals.")
        case Obstacle.RESULTS_MISSING:
            return _results_missing(state, position)


def _results_missing(state: EventState, position: int) -> str:
    drawn = state.record.games[position].rounds_drawn
    missing = [match for match in state.open_matches if match.game == position and match.round <= drawn]
    if gone := [name for match in missing for name in _leavers_awaited(state, match)]:
        return _("The draw waits for a match of someone out of play: %(names)s.") % {"names": ", ".join(gone)}
    # The names of a table, or of two lineups, would not fit above a game's column.
    if len(missing) > NAMED_MATCHES or state.event.members or any(match.facts.is_table for match in missing):
        message = ngettext(
            "The draw waits for %(count)d result.", "The draw waits for %(count)d results.", len(missing)
        )
        return message % {"count": len(missing)}
    return _("The draw waits for: %(matches)s.") % {"matches": "; ".join(players_in_words(state, m) for m in missing)}


def players_in_words(state: EventState, match: MatchRow) -> str:
    return named_match(match, names_told_apart(state, match.facts.players))


def named_match(match: MatchRow, names: Mapping[int, str]) -> str:
    return (", " if match.facts.is_table else " – ").join(names[player] for player in match.facts.players)


def names_told_apart(state: EventState, players: Collection[int]) -> dict[int, str]:
    return {player: state.people[player].distinct_name for player in players}


def would_be_result(state: EventState, match: MatchRow, outcome: str) -> str:
    """The result that the match would have with that outcome."""
    result = with_result(match.facts, outcome)
    words = result_in_words(result, as_subjects(names_told_apart(state, match.facts.players), state.event))
    return f"{words}; {ahead}" if result.how == "both_absent" and (ahead := if_both_are_absent(state, match)) else words


def if_both_are_absent(state: EventState, match: MatchRow) -> str:
    """Who goes on from a duel of the finals that neither comes to. Blank for any other match."""
    game = state.record.games[match.game]
    if not match.in_bracket or match.facts.is_table or not (bracket := state.brackets[match.game]):
        return ""
    names = as_subjects(names_told_apart(state, match.facts.players), state.event)
    name = names[min(match.facts.players, key=(game.stage.seeds or ()).index)]
    if match.round < game.rounds_before + bracket.rounds:
        return _("%(name)s goes on as the better seed") % {"name": name}
    return _("the better seed is %(name)s") % {"name": name}


def round_of(state: EventState, match: MatchRow) -> str:
    """Such as "round 2", "group A, round 2" or "semi-final"."""
    name = round_name_of(state, match)
    return f"{group}, {name}" if (group := group_of(state, match)) else name


def group_of(state: EventState, match: MatchRow) -> str:
    """Such as "group A". Blank unless its stage has several."""
    groups = state.record.games[match.game].stages[match.stage].groups or ()
    own = (index for index, group in enumerate(groups) if match.facts.players[0] in group)
    return group_in_words(next(own)) if groups[1:] else ""


def group_in_words(index: int) -> str:
    return _("group %(name)s") % {"name": group_name(index)}


def seat_in_words(state: EventState, match: MatchRow, seat: int) -> str:
    """Such as "seat 3" or "white". Blank where the draw does not say who starts."""
    if match.facts.is_table:
        return _("seat %(seat)s") % {"seat": seat}
    return state.games[match.game].side(seat) if state.rules_in(match).sides else ""


def undo_stage_button(game: Game) -> str:
    return _("Undo the draw of the finals") if game.has_seeds else _("Undo the draw of this stage")


def _leavers_awaited(state: EventState, match: MatchRow) -> list[str]:
    """The names of the leavers without whom the match cannot go on. A table plays on while it has two players."""
    gone = [
        state.people[player].distinct_name for player in match.facts.players if player not in state.in_play[match.game]
    ]
    return gone if len(match.facts.players) - len(gone) < 2 else []


def missing_in_words(state: EventState, match: MatchRow) -> str:
    """For whom an open match waits, if they have left or stepped out. Otherwise blank."""
    if match.board or not match.facts.is_open:
        return ""
    if gone := _leavers_awaited(state, match):
        return _("Out of play: %(names)s. Enter a result, or bring them back.") % {"names": ", ".join(gone)}
    away = [state.people[player].distinct_name for player in state.present(match) if state.people[player].away]
    return _("Not here: %(names)s.") % {"names": ", ".join(away)} if away else ""


def match_note(match: MatchRow) -> str:
    """What is worth saying of a match beside its players and its winner."""
    if match.interrupted:
        return _("goes on at the next free board")
    if match.facts.how == "both_absent" and match.in_bracket:
        return _("both absent; the seeding decides")
    if match.facts.is_open:
        return _("board %(board)s") % {"board": match.board} if match.board else _("waiting")
    notes = {"dice": _("on dice"), "referee": _("referee"), "walkover": _("walkover"), "both_absent": _("both absent")}
    return notes.get(match.facts.how or "", "")


def match_result(state: EventState, match: MatchRow) -> str:
    """Who won and how. With no winner it names the players."""
    words = would_be_result(state, match, match.outcome)
    is_named = match.facts.winner is not None or match.facts.places is not None
    return words if is_named else f"{players_in_words(state, match)}: {words}"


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


def rounds_under_way(game: GameRecord) -> str:
    """Such as "2", or "2–3" once the next round has early pairs."""
    number = round_being_played(game)
    return f"{number}–{number + 1}" if game.stage.partial_round else str(number)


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
    rounds = rounds_planned(game)
    if game.stage.partial_round and game.rounds_drawn:
        return _("rounds %(numbers)s of %(rounds)d") % {"numbers": rounds_under_way(game), "rounds": rounds}
    return _("round %(number)d of %(rounds)d") % {"number": round_being_played(game), "rounds": rounds}
