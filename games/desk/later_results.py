"""The results in finals that must be taken back before something earlier can change."""

from typing import NamedTuple

from games.services.stages import results_resting_on, with_entered_results
from games.state import EventState, MatchRow
from games.words import match_result, round_of


class LaterResult(NamedTuple):
    pk: int
    round: str
    words: str


def later_results(state: EventState, position: int, after: MatchRow | None = None) -> list[LaterResult]:
    """Those that depend on a match of the finals, or else all that the finals have. The latest first."""
    if after and after.in_bracket:
        rows = results_resting_on(state, after)
    else:
        rows = with_entered_results([match for match in state.matches if match.game == position and match.in_bracket])
    return [LaterResult(match.pk, round_of(state, match), match_result(state, match)) for match in reversed(rows)]
