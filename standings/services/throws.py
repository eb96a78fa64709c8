"""Recording the throws that settle ties."""

from django.utils.translation import gettext as _

from standings.actions import StandingsAction
from standings.evening import read_evening
from standings.models import Throw
from tournament.changes import change, update_fields
from tournament.limits import MAX_POINTS
from tournament.models import Event, Game, Staff
from tournament.refusals import Refused


def record_throw(
    *, event: Event, actor: Staff | None, game: Game | None, how: str, scores: dict[int, int], seen: int
) -> None:
    """`seen` is how many throws that table had when the form was shown, which tells a repeat from a new throw."""
    with change(event, actor) as this:
        evening = read_evening(event)
        since = [throw for throw in evening.throws if throw.game_id == (game and game.pk)][seen:]
        if any((throw.how, throw.by_player) == (how, scores) for throw in since):
            return
        position = None if game is None else evening.play.position(game)
        is_tied = any((tie.game, set(tie.players)) == (position, set(scores)) for tie in evening.standings.ties)
        if not is_tied or any(scores.keys() & throw.by_player.keys() for throw in since):
            raise Refused(_("This tie has just changed, so the throw was not saved. Look at it again."))
        possible = range(1, 7) if how == Throw.How.DICE else range(MAX_POINTS + 1)
        if any(score not in possible for score in scores.values()):
            raise Refused(_("A die shows 1 to 6."))
        event.throws.create(game=game, how=how, scores=scores)
        this.log(StandingsAction.THROW, game=game, people=scores, how=how, scores=list(scores.values()))


def strike_out_throw(*, throw: Throw, actor: Staff | None) -> None:
    with change(throw.event, actor) as this:
        this.reload(throw)
        if update_fields(throw, {"struck_out": True}):
            scores = throw.by_player
            this.log(
                StandingsAction.THROW_STRUCK_OUT,
                game=throw.game,
                people=scores,
                how=throw.how,
                scores=list(scores.values()),
            )
