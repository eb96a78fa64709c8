"""Early pairs, as they are saved. One is provisional until it is called, and until then it may go without a word."""

from games.actions import PlayAction
from games.after_result import state_with_early_pairs
from games.engine.early import early_pairs, unfounded
from games.models import Match
from games.services.boards import with_boards_filled
from games.services.entrants import stage_row
from games.services.rounds import add_to_round
from games.state import EventState, read_state
from tournament.changes import Change


def with_pairs_made_early(this: Change, state: EventState) -> EventState:
    """Pairs those whom the boards have left idle, in each game that is running with automatic draws, and calls them."""
    before = state
    busy = {
        player for match in state.open_matches if match.board or match.interrupted for player in match.facts.players
    }
    busy.update(number for number, person in state.people.items() if person.away)
    for position, game in enumerate(state.games):
        played = state.record.games[position]
        number = played.rounds_drawn + 1
        if this.event.hall_paused or game.paused or game.auto_draw_paused:
            continue
        if pairs := early_pairs(state.record, position, busy, state.sitting_out.get((position, number), ())):
            new = {"stage": stage_row(game, played.reached), "automatic": True, "partial": True}
            round_, _is_new = game.rounds.get_or_create(number=number, defaults=new)
            stored = add_to_round(round_, pairs, provisional=True)
            for pair in pairs:
                this.log(PlayAction.PAIRED_EARLY, game=game, people=pair.players, round=number)
            state = state_with_early_pairs(state, position, dict(zip((row.pk for row in stored), pairs, strict=True)))
    return state if state is before else with_boards_filled(state)


def without_unfounded_pairs(this: Change, state: EventState) -> EventState:
    """Removes the provisional pairs that no longer hold, and a partial round that they leave empty."""
    is_changed = False
    for position, (game, played) in enumerate(zip(state.games, state.record.games, strict=True)):
        uncalled = {row.facts: row for row in state.open_matches if row.game == position and row.provisional}
        if not (uncalled and (early := played.stage.partial_round)):
            continue
        gone = [uncalled[match] for match in unfounded(state.record, position, uncalled)]
        for row in sorted(gone, key=lambda row: row.pk):
            this.log(PlayAction.EARLY_PAIR_DROPPED, game=game, people=row.facts.players, round=row.round)
            Match.objects.filter(pk=row.pk).delete()
            is_changed = True
        if len(gone) == len(early.matches):
            game.rounds.filter(number=played.rounds_drawn + 1).delete()
    return read_state(this.event) if is_changed else state
