"""The play after one result, without reading the whole event again: the desk enters a result a minute."""

import dataclasses

from msgspec.structs import replace

from games.engine.calling import RESULTS_TO_REST
from games.models import Match
from games.outcomes import facts_of, full_outcome
from games.state import EventState


def state_after(state: EventState, decided: Match) -> EventState:
    """What `read_state` would give, if all that has changed since `play` is that this match has a new result."""
    row, result, event = state.row_of(decided.pk), facts_of(decided), decided.game.event
    played = state.record.games[row.game]

    rounds = list(played.rounds)
    matches = tuple(result if match is row.facts else match for match in rounds[row.round - 1].matches)
    rounds[row.round - 1] = replace(rounds[row.round - 1], matches=matches)
    games = (*state.record.games[: row.game], played.with_rounds(rounds), *state.record.games[row.game + 1 :])
    after = row._replace(facts=result, outcome=full_outcome(result), board=None, called_at=None, interrupted=False)
    return dataclasses.replace(
        state,
        event=event,
        # Other threads hold the old rows, and the rest of the change may write to these.
        games=list(event.games.all()),
        matches=[after if match is row else match for match in state.matches],
        record=replace(state.record, games=games),
        just_decided=(*state.just_decided, row.pk)[-RESULTS_TO_REST:] if row.facts.is_open else state.just_decided,
    )
