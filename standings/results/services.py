"""Recording and striking out throws, and locking the final results."""

from django.utils.translation import gettext as _

from games.stored_stages import throws_stored_under
from standings.actions import StandingsAction
from standings.models import Throw
from standings.scoreboard import read_scoreboard
from tournament.changes import Change, change, change_to, update_fields
from tournament.limits import MAX_POINTS
from tournament.models import Category, Event, Game, Staff
from tournament.refusals import Refused


def set_locked(*, event: Event, actor: Staff | None, locked: bool) -> None:
    with change(event, actor, even_if_locked=True) as this:
        if locked and not read_scoreboard(event).standings.final:
            raise Refused(_("The results are not final yet, so they cannot be locked."))
        if update_fields(event, {"locked": locked}):
            this.log(StandingsAction.LOCKED if locked else StandingsAction.UNLOCKED)


def record_throw(
    *,
    event: Event,
    actor: Staff | None,
    game: Game | None,
    how: str,
    scores: dict[int, int],
    seen: int,
    category: Category | None = None,
) -> None:
    """Records a throw for a tie in a game's ranking or the general one, or in a category under it.

    `seen` is how many throws that ranking had, its categories' included, when the form was shown. That tells a repeat
    from a new throw.
    """
    with change(event, actor) as this:
        scoreboard = read_scoreboard(event)
        since = [throw for throw in scoreboard.throws if throw.game_id == (game and game.pk)][seen:]
        since = [throw for throw in since if throw.category == category]
        if any((throw.how, throw.by_player) == (how, scores) for throw in since):
            return
        tie = scoreboard.standings.tie_among(scoreboard.classification(game.pk if game else None, category), scores)
        if not tie or any(scores.keys() & throw.by_player.keys() for throw in since):
            raise Refused(_("This tie has just changed, so the throw was not saved. Look at it again."))
        possible = range(1, 7) if how == Throw.How.DICE else range(MAX_POINTS + 1)
        if any(score not in possible for score in scores.values()):
            raise Refused(_("A die shows 1 to 6."))
        played = scoreboard.game(game).played if game else None
        stage = throws_stored_under(played, played.reached) if played else None
        throw = event.throws.create(game=game, stage=stage, category=category, how=how, scores=scores)
        _log(this, StandingsAction.THROW, throw)


def strike_out_throw(*, throw: Throw, actor: Staff | None) -> None:
    with change_to(throw, actor) as this:
        if update_fields(throw, {"struck_out": True}):
            _log(this, StandingsAction.THROW_STRUCK_OUT, throw)


def _log(this: Change, action: StandingsAction, throw: Throw) -> None:
    scores, category = throw.by_player, {"category": throw.category_id} if throw.category_id else {}
    this.log(action, game=throw.game, people=scores, how=throw.how, scores=list(scores.values()), **category)
