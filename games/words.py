"""Why a draw cannot go, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.draw import Obstacle
from games.snapshot import Play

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
