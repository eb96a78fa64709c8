"""The results in finals that must be taken back before something earlier can change."""

from typing import NamedTuple

from msgspec.structs import replace

from games.formats.finals import amendments
from games.models import Match
from games.services.rounds import removed_by
from games.snapshot import MatchRow, Play
from games.words import match_result, round_of


class LaterResult(NamedTuple):
    pk: int
    round: str
    words: str


def later_results(play: Play, position: int, after: MatchRow | None = None) -> list[LaterResult]:
    """Those that depend on a match of the finals, or else all that the finals have. The latest first."""
    finals = play.record.games[position].finals
    if finals is None:
        return []
    rows = [match for match in play.matches if match.game == position and match.finals]
    if after and after.finals:
        rounds = tuple(replace(r, matches=tuple(m for m in r.matches if m is not after.facts)) for r in finals.rounds)
        unfounded = amendments(replace(finals, rounds=rounds), play.rules[position])
        rows = [match for match in removed_by(play, position, unfounded, finals=True) if match != after]
    # A forfeit only follows from someone leaving, so it is in nobody's way.
    decided = Match.objects.filter(pk__in=[match.pk for match in rows if not match.facts.is_open], forfeited=False)
    entered = set(decided.values_list("pk", flat=True))
    return [LaterResult(m.pk, round_of(play, m), match_result(play, m)) for m in reversed(rows) if m.pk in entered]
