"""The state of play, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.draw import Obstacle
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
    if len(missing) > NAMED_MATCHES:
        message = ngettext(
            "The draw waits for %(count)d result.", "The draw waits for %(count)d results.", len(missing)
        )
        return message % {"count": len(missing)}
    pairs = "; ".join(f"{play.people[match.a].name} – {play.people[match.b].name}" for match in missing)
    return _("The draw waits for: %(matches)s.") % {"matches": pairs}


def match_note(match: MatchRow) -> str:
    """What is worth saying of a match beside its players and its winner."""
    if match.facts.is_open:
        return _("board %(board)s") % {"board": match.board} if match.board else _("waiting")
    notes = {"dice": _("on dice"), "referee": _("referee"), "walkover": _("walkover"), "both_absent": _("both absent")}
    return notes.get(match.facts.how or "", "")
