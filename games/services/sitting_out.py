"""Requested byes: someone sits out the next round, for points that the desk chooses."""

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine.formats import format_of
from games.engine.ranking.tally import points_for_a_win
from games.engine.stages import round_being_played
from games.models import RequestedBye
from games.services.entrants import seats_by_number
from games.services.rounds import redraw_ahead
from games.state import EventState, read_game
from tournament.changes import change
from tournament.limits import MAX_POINTS
from tournament.models import Game, Staff
from tournament.points import as_number
from tournament.refusals import Refused
from tournament.web.point_fields import points_text


def round_to_sit_out(state: EventState, position: int, player: int) -> int | None:
    """The game's next round, if the player can still ask to sit it out or take that back."""
    game = state.record.games[position]
    rules = game.stage.rules
    if not format_of(rules).has_set_rounds or game.ended or player not in state.in_stage[position]:
        return None
    own = (m for m in state.matches_by_player.get(player, ()) if m.game == position)
    begun = (m.round for m in own if m.begun or (m.round > game.rounds_drawn and not m.provisional))
    number = 1 + max([game.rounds_before, round_being_played(game), *begun])
    if number > game.rounds_drawn:
        return number if number <= game.rounds_before + rules.rounds else None
    # A round drawn ahead can be drawn again only while some of it has not begun.
    return number if any((m.game, m.round) == (position, number) and not m.begun for m in state.matches) else None


def requested_points(state: EventState, position: int, number: int, player: int) -> float | None:
    """What the player gets for sitting that round out, or None if they have not asked to."""
    rounds = state.record.games[position].rounds
    asked = (
        rounds[number - 1].requested_byes if number <= len(rounds) else state.sitting_out.get((position, number), {})
    )
    return asked.get(player)


def sit_out(*, game: Game, actor: Staff | None, player: int, number: int, points: float | None) -> None:
    """Lets the player sit out round `number`, which the form offered. None for the points takes the request back."""
    with change(game.event, actor) as this:
        state, position, played = read_game(this.event, game)
        if number >= 1 and requested_points(state, position, number, player) == points:
            return
        if round_to_sit_out(state, position, player) != number:
            raise Refused(_("Round %(round)d can no longer be changed for this player.") % {"round": number})
        seat = seats_by_number(game.pk)[player]
        if points is None:
            RequestedBye.objects.filter(seat=seat, number=number).delete()
            this.log(PlayAction.SITS_IN, game=game, people=[player], round=number)
        elif not (0 <= points <= MAX_POINTS and points * 2 == int(points * 2)):
            raise Refused(_("Give whole or half points, such as 0, ½ or 1."), field="points")
        elif points > (most := points_for_a_win(played, played.stage.rules)):
            message = _("Sitting out cannot pay more than a win in this game. The most is %(points)s.")
            raise Refused(message % {"points": points_text(most)}, field="points")
        else:
            asked = {"half_points": points * 2, "drawn_in": None}
            RequestedBye.objects.update_or_create(seat_id=seat, number=number, defaults=asked)
            this.log(PlayAction.SITS_OUT, game=game, people=[player], round=number, points=as_number(points))
        if number <= played.rounds_drawn:
            redraw_ahead(this, game)
