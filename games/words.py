"""The state of play, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.draw import Obstacle
from games.outcomes import result_in_words
from games.snapshot import MatchRow, Play

NAMED_MATCHES = 2


def obstacle_in_words(play: Play, position: int, obstacle: Obstacle) -> str:
    game = play.record.games[position]
    match obstacle:
        case Obstacle.ENDED:
            return _("The game was cancelled.") if game.cancelled else _("The game was ended early.")
        case Obstacle.ALL_DRAWN:
            return _("The game is finished.") if game.is_finished(play.record.rules) else _("All rounds are drawn.")
        case Obstacle.TOO_FEW:
            return _("The draw needs at least two players who are checked in.")
    missing = list(game.open_matches())
    if gone := [play.people[p].name for match in missing for p in match.pair if is_out_of_play(play, position, p)]:
        return _("The draw waits for a match of someone out of play: %(names)s.") % {"names": ", ".join(gone)}
    if len(missing) > NAMED_MATCHES:
        message = ngettext(
            "The draw waits for %(count)d result.", "The draw waits for %(count)d results.", len(missing)
        )
        return message % {"count": len(missing)}
    pairs = "; ".join(f"{play.people[match.a].name} – {play.people[match.b].name}" for match in missing)
    return _("The draw waits for: %(matches)s.") % {"matches": pairs}


def is_out_of_play(play: Play, position: int, player: int) -> bool:
    return play.people[player].disqualified or player in play.record.games[position].withdrawn


def missing_in_words(play: Play, match: MatchRow) -> str:
    """For whom an open match waits, if they have left or stepped out. Otherwise blank."""
    if match.begun:
        return ""
    if gone := [play.people[player].name for player in match.facts.pair if is_out_of_play(play, match.game, player)]:
        return _("Out of play: %(names)s. Enter a result, or bring them back.") % {"names": ", ".join(gone)}
    away = [play.people[player].name for player in match.facts.pair if play.people[player].away]
    return _("Not here: %(names)s.") % {"names": ", ".join(away)} if away else ""


def match_note(match: MatchRow) -> str:
    """What is worth saying of a match beside its players and its winner."""
    if match.facts.is_open:
        return _("board %(board)s") % {"board": match.board} if match.board else _("waiting")
    notes = {"dice": _("on dice"), "referee": _("referee"), "walkover": _("walkover"), "both_absent": _("both absent")}
    return notes.get(match.facts.how or "", "")


def match_result(play: Play, match: MatchRow) -> str:
    """Who won and how. With no winner it names both players."""
    names = {number: play.people[number].name for number in (match.facts.a, match.facts.b)}
    words = result_in_words(match.facts, names)
    return f"{' – '.join(names.values())}: {words}" if match.facts.winner is None else words
