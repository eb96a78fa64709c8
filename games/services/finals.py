"""Drawing a game's finals, taking that back, and keeping their matches in line with their results."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.actions import PlayAction
from games.engine.formats.finals import amendments, obstacle_to_finals, seeds
from games.models import Match
from games.services.results import forfeit
from games.services.rounds import amend, has_results, removed_by, seed_finals
from games.state import EventState, MatchRow, read_state
from games.words import obstacle_in_words
from tournament.changes import Change, change, update_fields
from tournament.models import Game, Staff
from tournament.refusals import Refused


def draw_finals(*, game: Game, actor: Staff | None, seen: Sequence[int] | None = None) -> None:
    """Seeds the finalists. `seen` are the seeds that the page showed."""
    with change(game.event, actor) as this:
        this.reload(game)
        if game.finals_drawn:
            return
        state = read_state(this.event)
        position = state.position(game)
        if obstacle := obstacle_to_finals(state.record, state.record.games[position]):
            raise Refused(f"{game.label}: {obstacle_in_words(state, position, obstacle)}")
        finalists = seeds(state.record, position)
        if seen is not None and tuple(seen) != finalists:
            raise Refused(_("Who goes through has just changed, so nothing was drawn. Look at it again."))
        seed_finals(this, game, finalists)


def undo_finals(*, game: Game, actor: Staff | None) -> None:
    with change(game.event, actor) as this:
        this.reload(game)
        if not update_fields(game, {"finals_drawn": False}):
            return
        rounds = game.rounds.filter(finals=True)
        if any(map(has_results, rounds)):
            raise Refused(_("The finals already have a result. Take their results back first, the latest first."))
        rounds.delete()
        game.seeds.all().delete()
        this.log(PlayAction.FINALS_UNDONE, game=game)


def follow_finals(this: Change, state: EventState, position: int) -> bool:
    """Adds the matches now known and removes those that a correction has unfounded. Returns whether it did."""
    if not (due := amendments(state.record.games[position], state.rules[position])):
        return False
    if with_entered_results(removed_by(state, position, due, finals=True)):
        raise Refused(_("A later match of the finals depends on this one and has a result. Take that one back first."))
    for match in amend(state, position, due, finals=True):
        forfeit(this, match, state.in_play[position])
    state.games[position].rounds.filter(finals=True, matches=None).delete()
    return True


def results_resting_on(state: EventState, match: MatchRow) -> list[MatchRow]:
    """The later matches of the finals that have a result, and would not exist without this one's."""
    game = state.record.games[match.game]
    finals = game.finals
    assert finals is not None
    rounds = tuple(replace(r, matches=tuple(m for m in r.matches if m is not match.facts)) for r in finals.rounds)
    due = amendments(replace(game, finals=replace(finals, rounds=rounds)), state.rules[match.game])
    return with_entered_results([row for row in removed_by(state, match.game, due, finals=True) if row != match])


def with_entered_results(matches: list[MatchRow]) -> list[MatchRow]:
    """Those that are decided, other than by a forfeit: that only follows from someone leaving, so it is no obstacle."""
    decided = Match.objects.filter(pk__in=[match.pk for match in matches if not match.facts.is_open], forfeited=False)
    entered = set(decided.values_list("pk", flat=True))
    return [match for match in matches if match.pk in entered]
