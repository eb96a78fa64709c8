"""The state of play, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.draw import Obstacle
from games.formats import format_of
from games.outcomes import result_in_words, with_result
from games.round_names import round_name
from games.snapshot import MatchRow, Play

NAMED_MATCHES = 2


def obstacle_in_words(play: Play, position: int, obstacle: Obstacle) -> str:
    game, format_ = play.record.games[position], format_of(play.rules[position])
    field = {"least": format_.least_players, "most": format_.most_players, "count": len(play.in_play[position])}
    match obstacle:
        case Obstacle.ENDED:
            return _("The game was cancelled.") if game.cancelled else _("The game was ended early.")
        case Obstacle.ALL_DRAWN if game.is_finished(play.record.rules):
            return _("The game is finished.")
        case Obstacle.ALL_DRAWN:
            return _("The finals are drawn.") if game.finals else _("All rounds are drawn.")
        case Obstacle.TOO_FEW if format_.least_players == 2:
            return _("The draw needs at least two players who are checked in.")
        case Obstacle.TOO_FEW:
            return _("The draw needs %(least)d to %(most)d players who are checked in, and has %(count)d.") % field
        case Obstacle.TOO_MANY:
            return _("This system takes at most %(most)d players, not %(count)d. Choose another in Settings.") % field
        case Obstacle.ROUNDS_LEFT:
            return _("The finals come after the last round.")
        case Obstacle.THROW_NEEDED:
            return _("A throw must decide who goes through to the finals.")
        case Obstacle.RESULTS_MISSING:
            return _results_missing(play, position)


def _results_missing(play: Play, position: int) -> str:
    missing = [match for match in play.open_matches if match.game == position]
    if gone := [name for match in missing for name in _leavers_awaited(play, match)]:
        return _("The draw waits for a match of someone out of play: %(names)s.") % {"names": ", ".join(gone)}
    if len(missing) > NAMED_MATCHES or play.rules[position].at_tables:
        message = ngettext(
            "The draw waits for %(count)d result.", "The draw waits for %(count)d results.", len(missing)
        )
        return message % {"count": len(missing)}
    return _("The draw waits for: %(matches)s.") % {"matches": "; ".join(players_in_words(play, m) for m in missing)}


def players_in_words(play: Play, match: MatchRow) -> str:
    return (", " if match.facts.seats else " – ").join(_names(play, match).values())


def _names(play: Play, match: MatchRow) -> dict[int, str]:
    """The players' names, with start numbers if two of them are namesakes."""
    names = {player: play.people[player].name for player in match.facts.players}
    return names if len(set(names.values())) == len(names) else {player: play.names()[player] for player in names}


def code_in_words(play: Play, match: MatchRow, code: str) -> str:
    """The result that the match would have with that code."""
    return result_in_words(with_result(match.facts, code), _names(play, match))


def round_of(play: Play, match: MatchRow) -> str:
    """Such as "round 2" or "semi-final"."""
    game, rules = play.record.games[match.game], play.rules[match.game]
    return round_name(game, rules, match.round, third_place=match.facts.third_place)


def is_out_of_play(play: Play, position: int, player: int) -> bool:
    return play.people[player].disqualified or player in play.record.games[position].withdrawn


def _leavers_awaited(play: Play, match: MatchRow) -> list[str]:
    """A table plays on without its leavers while it has two players."""
    if play.in_play[match.game].issuperset(match.facts.players):
        return []
    gone = [play.people[player].name for player in match.facts.players if is_out_of_play(play, match.game, player)]
    return gone if len(match.facts.players) - len(gone) < 2 else []


def missing_in_words(play: Play, match: MatchRow) -> str:
    """For whom an open match waits, if they have left or stepped out. Otherwise blank."""
    if match.begun:
        return ""
    if gone := _leavers_awaited(play, match):
        return _("Out of play: %(names)s. Enter a result, or bring them back.") % {"names": ", ".join(gone)}
    away = [play.people[player].name for player in play.present(match) if play.people[player].away]
    return _("Not here: %(names)s.") % {"names": ", ".join(away)} if away else ""


def match_note(match: MatchRow) -> str:
    """What is worth saying of a match beside its players and its winner."""
    if match.facts.is_open:
        return _("board %(board)s") % {"board": match.board} if match.board else _("waiting")
    notes = {"dice": _("on dice"), "referee": _("referee"), "walkover": _("walkover"), "both_absent": _("both absent")}
    return notes.get(match.facts.how or "", "")


def match_result(play: Play, match: MatchRow) -> str:
    """Who won and how. With no winner it names the players."""
    words = result_in_words(match.facts, _names(play, match))
    is_named = match.facts.winner is not None or match.facts.places is not None
    return words if is_named else f"{players_in_words(play, match)}: {words}"
