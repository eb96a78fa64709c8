"""The last step of every change: matches and boards are brought into line with who is in play.

The settings name `keep_play_going`, so the door, a withdrawn consent and the desk all get it without asking.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q

from games.after_result import state_after
from games.engine.draw import NextDraw, next_draw
from games.engine.facts import GameRecord
from games.engine.formats import format_of
from games.engine.formats.ahead import current_round
from games.engine.formats.base import as_forfeit
from games.engine.stages import stage_is_over
from games.models import Match, Outcome, RequestedBye, Stage, has_results
from games.outcomes import facts_of
from games.services.boards import with_boards_filled
from games.services.early import with_pairs_made_early, without_unfounded_pairs
from games.services.entrants import annul_leavers, count_again, place_latecomers
from games.services.results import forfeit, is_recent, save_outcome, take_back_automatic_draw
from games.services.rounds import draw_next, redraw_ahead
from games.services.stages import results_resting_on, settle_results
from games.setup.proposing import follow_players
from games.state import EventState, read_state
from registration.models import Seat
from tournament.changes import Change
from tournament.models import Event, Game
from tournament.prepared import Prepared

Fields = defaultdict[int, set[int]]


@contextmanager
def keep_play_going(this: Change) -> Iterator[None]:
    event = this.event
    earlier = read_state.kept_at(event, this.stamp_before)
    before = _fields(event, earlier)
    yield
    if not (event.locked or this.sole_row):
        follow_players(event)
    if event.locked or (before is None and not may_have_begun(event.slug)):
        return
    decided = this.sole_row
    state = state_after(earlier, decided) if earlier and isinstance(decided, Match) else read_state(event)
    fields = zip(state.games, state.in_play, strict=True)
    changed = [(game, after) for game, after in fields if before is not None and before[game.pk] != after]
    # Before a leaver forfeits an early pair that need not have been made.
    state = without_unfounded_pairs(this, state)
    for game, after in changed:
        assert before is not None
        _follow_field(this, game, state.record.games[state.position(game)], before[game.pk], after)
    if changed:
        state = without_unfounded_pairs(this, read_state(event))
    while any([settle_results(this, state, position) for position in range(len(state.games))]):  # noqa: C419
        state = read_state(event)
    if event.auto_draw and _draw_what_is_due(this, state):
        state = read_state(event)
    state = with_boards_filled(state)
    read_state.keep(event, with_pairs_made_early(this, state) if event.auto_draw else state)


_a_stage_begun = Prepared(
    lambda slug: (
        Stage.objects.filter(Q(seeded=True) | Q(rounds__isnull=False), game__event__slug=slug)
        .order_by()
        .values_list("pk")[:1]
    )
)


def may_have_begun(slug: str) -> bool:
    """Whether anything is drawn. A bracket counts by its seeds, since it has no rounds until it has settled."""
    return bool(_a_stage_begun(slug))


def _fields(event: Event, kept: EventState | None) -> Fields | None:
    """Who is in play, by the game's key, or None if no round is drawn. `kept` is the play, if it need not be read."""
    fields: Fields = defaultdict(set)
    if kept:
        fields.update((game.pk, in_play) for game, in_play in zip(kept.games, kept.in_play, strict=True))
        return fields if any(game.rounds for game in kept.record.games) else None
    if not event.has_begun():
        return None
    for game_id, number in Seat.objects.filter(game__event=event).in_play().values_list("game", "person__number"):
        fields[game_id].add(number)
    return fields


def _matches_of(game: Game, numbers: set[int]) -> list[Match]:
    if not numbers:
        return []
    involved = game.matches.filter(players__seat__person__number__in=numbers)
    return list(game.matches.filter(pk__in=involved).select_related("round__stage", "game"))


def _follow_field(this: Change, game: Game, played: GameRecord, before: set[int], after: set[int]) -> None:
    left = before - after
    count_again(this, game, played, after)
    if game.ended and not played.stage.is_seeded:
        return
    if not stage_is_over(played):
        annul_leavers(this, game, played, left)
    if played.in_stages:
        place_latecomers(this, game)
    for match in _matches_of(game, after - before):
        if match.forfeited:
            _reconsider_forfeit(this, match, after)
    to_come = RequestedBye.objects.filter(seat__game=game, number__gt=current_round(played.scored_rounds))
    to_come.filter(seat__person__number__in=left).delete()
    # Those who went out at a cut come and go without moving anyone.
    is_field_moved = not played.reached or (before ^ after).intersection(played.stage.entrants)
    # What waits for results is never drawn ahead, and finding that out would read the whole event again.
    if is_field_moved and not format_of(played.stage.rules).waits_for_results:
        redraw_ahead(this, game)
    for match in _matches_of(game, left):
        if match.is_open:
            forfeit(this, match, after)


def _reconsider_forfeit(this: Change, match: Match, in_play: set[int]) -> None:
    """Gives someone who returns their match back, unless the game has moved on from it."""
    if not as_forfeit(facts_of(match), in_play) and not _has_moved_on(this, match):
        match.board = match.called_at = None
        save_outcome(this, match, Outcome.OPEN)


def _has_moved_on(this: Change, match: Match) -> bool:
    stage = match.round.stage
    if stage.is_followed():
        return True
    if stage.seeded:
        state = read_state(this.event)
        return bool(results_resting_on(state, state.row_of(match.pk)))
    format_, later = format_of(match.rules), stage.rounds.filter(number__gt=match.round.number)
    if format_.fixed_opponents:
        return False
    if format_.waits_for_results:
        if is_recent(match):
            take_back_automatic_draw(this, match)
        return later.filter(partial=False).exists()
    return not match.round.matches.filter(outcome=Outcome.OPEN).exists() and any(map(has_results, later))


def _draw_what_is_due(this: Change, state: EventState) -> bool:
    """Draws each round after a game's first as soon as it may be drawn. A later stage is confirmed at the desk."""
    record = state.record
    for position, game in enumerate(state.games):
        while record.games[position].begun and not game.auto_draw_paused:
            if next_draw(record, record.games[position]) != NextDraw(obstacle=None, stage=None):
                break
            record = draw_next(this, game, record, position, automatic=True)
    return record is not state.record
