"""The play after one result, without reading the whole event again: the desk enters a result a minute."""

import dataclasses

from msgspec.structs import replace

from games.models import Match
from games.outcomes import facts_of, full_outcome
from games.snapshot import Play
from tournament.record import Round


def play_after(play: Play, decided: Match) -> Play:
    """What `read_play` would give, if all that has changed since `play` is that this match has a new result."""
    row, result, event = play.row_of(decided.pk), facts_of(decided), decided.game.event
    played = play.record.games[row.game]

    def amended(rounds: tuple[Round, ...], index: int) -> tuple[Round, ...]:
        matches = tuple(result if match is row.facts else match for match in rounds[index].matches)
        return (*rounds[:index], replace(rounds[index], matches=matches), *rounds[index + 1 :])

    if row.finals and played.finals:
        rounds = amended(played.finals.rounds, row.round - len(played.rounds) - 1)
        played = replace(played, finals=replace(played.finals, rounds=rounds))
    else:
        played = replace(played, rounds=amended(played.rounds, row.round - 1))
    games = (*play.record.games[: row.game], played, *play.record.games[row.game + 1 :])
    after = row._replace(facts=result, outcome=full_outcome(result), board=None, called_at=None, interrupted=False)
    return dataclasses.replace(
        play,
        event=event,
        # Other threads hold the old rows, and the rest of the change may write to these.
        games=list(event.games.all()),
        matches=[after if match is row else match for match in play.matches],
        record=replace(play.record, games=games),
    )
