"""Seeding a game's next stage, taking that back, and keeping a stage's matches in line with its results."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.actions import PlayAction
from games.engine.cut import seeds
from games.engine.draw import obstacle_to_seeding
from games.engine.stages import follow_results
from games.models import Match
from games.services.results import forfeit
from games.services.rounds import amend, has_results, removed_by, seed_stage
from games.state import EventState, MatchRow, read_state
from games.words import obstacle_in_words
from tournament.changes import Change, change
from tournament.models import Game, Staff
from tournament.refusals import Refused


def draw_stage(*, game: Game, actor: Staff | None, seen: Sequence[int] | None = None) -> None:
    """Seeds the next stage. `seen` are the seeds that the page showed."""
    with change(game.event, actor) as this:
        this.reload(game)
        state = read_state(this.event)
        position = state.position(game)
        played = state.record.games[position]
        if played.stages[-1].is_seeded:
            return
        if obstacle := obstacle_to_seeding(state.record, played):
            raise Refused(f"{game.label}: {obstacle_in_words(state, position, obstacle)}")
        if seen is not None and tuple(seen) != seeds(state.record, position):
            raise Refused(_("Who goes through has just changed, so nothing was drawn. Look at it again."))
        seed_stage(this, game, state.record, position)


def undo_stage(*, game: Game, actor: Staff | None) -> None:
    """Takes back the latest seeding, and the matches that followed from it."""
    with change(game.event, actor) as this:
        this.reload(game)
        if not (stage := game.stages.filter(seeded=True).last()):
            return
        if any(map(has_results, stage.rounds.all())):
            raise Refused(_("The finals already have a result. Take their results back first, the latest first."))
        stage.delete()
        this.log(PlayAction.FINALS_UNDONE, game=game)


def settle_results(this: Change, state: EventState, position: int) -> bool:
    """Adds the matches now known and removes those that a correction has unfounded. Returns whether it did."""
    game, played = state.games[position], state.record.games[position]
    if not (due := follow_results(played)):
        return False
    if with_entered_results(removed_by(state, position, due)):
        raise Refused(_("A later match of the finals depends on this one and has a result. Take that one back first."))
    for match in amend(state, position, due):
        forfeit(this, match, state.in_play[position])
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
