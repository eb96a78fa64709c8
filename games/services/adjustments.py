"""The referee's plus or minus points, such as a penalty."""

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.models import Adjustment
from games.services.entrants import seats_by_number, strike_out
from games.state import EventState, read_game
from registration.models import Person
from registration.naming import seems_to_name
from tournament.changes import JustRemoved, change
from tournament.limits import MAX_POINTS
from tournament.models import Event, Game, Staff
from tournament.points import as_number
from tournament.refusals import Refused

MOST_FOR_A_PLAYER = 50


def stages_to_adjust(state: EventState, position: int, player: int) -> list[int]:
    """The indexes of the stages in which the player has points to adjust. A bracket pays none."""
    game = state.record.games[position]
    return [
        index
        for index, stage in enumerate(game.stages)
        if stage.rounds and not stage.is_seeded and player in (stage.entrants if game.in_stages else game.players)
    ]


def adjust(*, game: Game, actor: Staff | None, player: int, stage: int, points: float, reason: str, seen: int) -> None:
    """Adds an adjustment in the stage with that index.

    `seen` is how many the player had in this game when the form was shown. That tells a repeat from a new one.
    """
    with change(game.event, actor) as this:
        state, position, _played = read_game(this.event, game)
        reason = " ".join(reason.replace("\0", " ").split())
        own = [one for one in state.adjustments if (one.game, one.player) == (position, player)]
        if any((one.stage, one.points, one.reason) == (stage, points, reason) for one in own[seen:]):
            return
        if stage not in stages_to_adjust(state, position, player):
            raise Refused(_("Points can be adjusted only in rounds that are drawn, for someone who is in them."))
        if not (0 < abs(points) <= MAX_POINTS and points * 2 == int(points * 2)):
            raise Refused(_("Give whole or half points, with a minus for a penalty, such as -1 or ½."), field="points")
        if not 0 < len(reason) <= Adjustment.LONGEST_REASON:
            message = _("Give the reason, in at most %(limit)d characters.")
            raise Refused(message % {"limit": Adjustment.LONGEST_REASON}, field="reason")
        if len(own) >= MOST_FOR_A_PLAYER:
            raise Refused(_("This player has too many adjustments in this game."))
        seat = seats_by_number(game.pk)[player]
        Adjustment.objects.create(seat_id=seat, stage=stage + 1, half_points=int(points * 2), reason=reason)
        this.log(PlayAction.ADJUSTED, game=game, people=[player], points=as_number(points))


def strike_out_adjustment(*, event: Event, actor: Staff | None, pk: int) -> None:
    with change(event, actor) as this:
        if not (adjustment := Adjustment.objects.filter(pk=pk, seat__game__event=event).first()):
            raise JustRemoved
        strike_out(this, adjustment)


def forget(people: list[Person]) -> None:
    """Clears the reasons given for those being erased, and any other that seems to name one. The points stay."""
    given = Adjustment.objects.filter(seat__game__event__in={person.event_id for person in people}).exclude(reason="")
    given.filter(seat__person__in={person.lineup_id or person.pk for person in people}).update(reason="")
    naming = [one.pk for one in given if any(seems_to_name(one.reason, p.first_name, p.last_name) for p in people)]
    given.filter(pk__in=naming).update(reason="")
