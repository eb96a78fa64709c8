"""Drawing a game's next stage, changing or undoing that draw, and keeping a bracket in line with its results."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.actions import PlayAction
from games.engine import facts
from games.engine.dealing import entered, swapped
from games.engine.draw import next_draw, obstacle_to_seeding, with_draw
from games.engine.formats.base import amendment_to, with_game
from games.engine.stages import follow_results, stage_to_seed
from games.models import Match, RequestedBye, has_results
from games.services.entrants import forget_stage, save_entrants, stage_row
from games.services.rounds import amend, draw_next, removed_by
from games.state import EventState, MatchRow, read_game
from games.words import obstacle_in_words
from tournament.changes import Change, change, change_to
from tournament.models import Game, Staff
from tournament.refusals import Refused


class DrawChanged(Refused):
    def __init__(self) -> None:
        super().__init__(_("The draw has just changed, so nothing was swapped. Look at it again."))


def draw_stage(*, game: Game, actor: Staff | None, seen: Sequence[int], index: int) -> None:
    """Draws the next stage. The page showed `seen` as its `entrants`, and was for the stage with that `index`."""
    with change_to(game, actor) as this:
        state, position, played = read_game(this.event, game)
        if played.stages[-1].is_drawn or (played.begun and index <= played.reached):
            return
        if obstacle := obstacle_to_seeding(state.record, played):
            raise Refused(f"{game.label}: {obstacle_in_words(state, position, obstacle)}")
        if index != stage_to_seed(played) or tuple(seen) != entered(state.record, position).entrants:
            raise Refused(_("Who goes through has just changed, so nothing was drawn. Look at it again."))
        draw_next(this, game, state.record, position)


def undo_stage(*, game: Game, actor: Staff | None) -> None:
    """Takes back the latest seeds or groups, and their matches."""
    with change_to(game, actor) as this:
        stage = game.stages.exclude(seeded=False, groups=0).last()
        if stage is None:
            return
        if any(map(has_results, stage.rounds.all())):
            if stage.seeded:
                raise Refused(_("The finals already have a result. Take their results back first, the latest first."))
            raise Refused(_("This stage already has a result, so its draw cannot be changed."))
        this.log(PlayAction.FINALS_UNDONE if stage.seeded else PlayAction.STAGE_UNDONE, game=game, stage=stage.number)
        forget_stage(this, game, stage)


def swappable_entrants(state: EventState, position: int) -> set[int]:
    """Those who may change places in the present stage's groups or bracket: nobody, once it has a result."""
    game = state.record.games[position]
    if not game.stage.is_seeded and (game.ended or len(game.stage.groups or ()) < 2):
        return set()
    own = [match for match in state.matches if (match.game, match.stage) == (position, game.reached)]
    return set() if with_entered_results(own) else state.in_play[position].intersection(game.stage.entrants)


def swap_entrants(*, game: Game, actor: Staff | None, one: int, other: int, seen: Sequence[int]) -> None:
    """Each takes the other's place in the groups or the bracket. The page showed `seen` as the stage's `entrants`."""
    with change(game.event, actor) as this:
        state, position, played = read_game(this.event, game)
        instead = {one: other, other: one}
        if tuple(seen) != played.stage.entrants:
            if tuple(instead.get(player, player) for player in seen) == played.stage.entrants:
                return
            raise DrawChanged
        if one == other or not swappable_entrants(state, position).issuperset(instead):
            raise Refused(_("Two players of a stage can change places only until it has a result."))
        stage = with_swap(played.stage, one, other)
        save_entrants(stage_row(game, played.reached), stage)
        this.log(PlayAction.ENTRANTS_SWAPPED, game=game, people=[one, other], stage=played.reached + 1)
        # A bracket's matches follow its seeds as the change settles.
        if not stage.is_seeded:
            _draw_rounds_again(this, state, position, stage)


def with_swap(stage: facts.Stage, one: int, other: int) -> facts.Stage:
    if len({one, other}.intersection(stage.entrants)) < 2:
        raise DrawChanged
    if any(one in group and other in group for group in stage.groups or ()):
        raise Refused(_("Choose players from two different groups."))
    return swapped(stage, one, other)


def _draw_rounds_again(this: Change, state: EventState, position: int, stage: facts.Stage) -> None:
    """Stores the first rounds of the stage's new groups. A match that is in both draws goes on at its board."""
    game, old = state.games[position], state.record.games[position]
    stages = (*old.stages[: old.reached], stage, *old.stages[old.reached + 1 :])
    record = with_game(state.record, position, stages=stages)
    asked = RequestedBye.objects.filter(seat__game=game, number=old.rounds_before + 1, drawn_in=None)
    sitting_out = {player: halves / 2 for player, halves in asked.values_list("seat__person__number", "half_points")}
    if (draw := next_draw(record, record.games[position])).obstacle:
        raise Refused(f"{game.label}: {obstacle_in_words(state, position, draw.obstacle)}")
    rounds = with_draw(record, position, draw, sitting_out).games[position].stage.rounds
    amendments = [amendment_to(old.stage.rounds, number, round_) for number, round_ in enumerate(rounds, 1)]
    game.rounds.filter(number__gt=old.rounds_before + len(rounds)).delete()
    amend(this, state, position, amendments)


def settle_results(this: Change, state: EventState, position: int) -> bool:
    """Adds the matches now known and removes those that a correction has unfounded. Returns whether it did."""
    game, played = state.games[position], state.record.games[position]
    if not (due := follow_results(played)):
        return False
    if with_entered_results(removed_by(state, position, due)):
        raise Refused(_("A later match of the finals depends on this one and has a result. Take that one back first."))
    amend(this, state, position, due)
    game.rounds.filter(number__gt=played.rounds_before, matches=None).delete()
    return True


def results_resting_on(state: EventState, match: MatchRow) -> list[MatchRow]:
    """The later matches of its stage that have a result, and would not exist without this one's."""
    game = state.record.games[match.game]
    rounds = (replace(r, matches=tuple(m for m in r.matches if m is not match.facts)) for r in game.rounds)
    due = follow_results(game.with_rounds(rounds))
    return with_entered_results([row for row in removed_by(state, match.game, due) if row != match])


def with_entered_results(matches: list[MatchRow]) -> list[MatchRow]:
    """Those that are decided, other than by a forfeit: that only follows from someone leaving, so it is no obstacle."""
    decided = Match.objects.filter(pk__in=[match.pk for match in matches if not match.facts.is_open], forfeited=False)
    entered = set(decided.values_list("pk", flat=True))
    return [match for match in matches if match.pk in entered]
