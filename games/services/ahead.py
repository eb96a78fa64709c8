"""Rounds that are drawn ahead follow the field, in the way of their format."""

from django.db.models import Max
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine.formats import format_of
from games.engine.groups import follow_field, largest_group
from games.engine.stages import stage_is_over
from games.services.rounds import amend
from games.state import read_game
from tournament.changes import Change
from tournament.models import Game
from tournament.refusals import Refused


def redraw_ahead(this: Change, game: Game, *, even_if_over: bool = False) -> None:
    """Brings the game's drawn rounds into line with its field. Nothing happens once they are over, unless asked."""
    state, position, played = read_game(this.event, game)
    format_ = format_of(played.stage.rules)
    if not played.stage.rounds or (stage_is_over(played) and not even_if_over):
        return
    if largest_group(state.record, played) > format_.most_players:
        message = _("%(game)s: everyone meets everyone, which is possible for at most %(limit)d players.")
        raise Refused(message % {"game": game.label, "limit": format_.most_players})
    own = (match for match in state.matches if (match.game, match.stage) == (position, played.reached))
    begun = [(match.round - played.rounds_before, match.facts) for match in own if match.begun]
    amendments = follow_field(state.record, position, begun)
    if not amendments:
        return
    amend(this, state, position, amendments)
    last = game.matches.aggregate(last=Max("round__number", default=0))["last"]
    game.rounds.filter(number__gt=max(last, played.rounds_before)).delete()
    action = PlayAction.MATCHES_ADDED if format_.fixed_opponents else PlayAction.REDRAWN_AHEAD
    this.log(action, game=game, round=played.rounds_before + amendments[0].number)
