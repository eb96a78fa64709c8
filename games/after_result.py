"""The play after one result and its early pairs, without reading the event again: the desk enters one a minute."""

import dataclasses
from collections.abc import Mapping

from msgspec.structs import replace

from games.engine import facts
from games.engine.calling import RESULTS_TO_REST
from games.engine.early import with_early_pairs
from games.engine.formats.base import with_game
from games.models import Match, Outcome
from games.outcomes import facts_of, full_outcome
from games.state import EventState, MatchRow
from tournament.models.game import read_games


def state_after(state: EventState, decided: Match) -> EventState:
    """What `read_state` would give, if all that has changed since `state` is that this match has a new result."""
    row, result, event = state.row_of(decided.pk), facts_of(decided), decided.game.event
    played = state.record.games[row.game]
    rounds = list(played.rounds)
    matches = tuple(result if match is row.facts else match for match in rounds[row.round - 1].matches)
    rounds[row.round - 1] = replace(rounds[row.round - 1], matches=matches)
    after = MatchRow(row.pk, row.game, row.round, result, full_outcome(result), None, None, row.stage, row.in_bracket)
    return dataclasses.replace(
        state,
        event=event,
        # Other threads hold the old rows, and the rest of the change may write to these.
        games=read_games(event),
        matches=[after if match is row else match for match in state.matches],
        record=with_game(state.record, row.game, stages=played.with_rounds(rounds).stages),
        just_decided=(*state.just_decided, row.pk)[-RESULTS_TO_REST:] if row.facts.is_open else state.just_decided,
    )


def state_with_early_pairs(state: EventState, position: int, pairs: Mapping[int, facts.Match]) -> EventState:
    """What `read_state` would give, once those provisional pairs are saved under those keys."""
    played, sitting_out = state.record.games[position], dict(state.sitting_out)
    number = played.rounds_drawn + 1
    record = with_early_pairs(state.record, position, pairs.values(), sitting_out.pop((position, number), {}))
    rows = [
        MatchRow(pk, position, number, pair, Outcome.OPEN.value, None, None, played.reached, False, provisional=True)
        for pk, pair in pairs.items()
    ]
    return dataclasses.replace(
        state,
        matches=sorted([*state.matches, *rows], key=lambda row: (row.round, row.game)),
        record=replace(record, format=record.least_format),
        sitting_out=sitting_out,
    )
