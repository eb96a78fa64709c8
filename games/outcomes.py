"""A result as forms and the history carry it, as the record has it, and in words.

An outcome is a result as one string. It opens with an `Outcome`, and any places and scores follow, player by player:
`first:played//2.5,1` is a duel with scores, and `table:placed/2,1,/` a table whose third player did not come.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games import models
from games.engine.facts import PLAYED, How, Match
from games.engine.record.checking import result_fault
from games.models import Outcome
from tournament.points import as_number
from tournament.refusals import Refused
from tournament.rules import Rules
from tournament.web.point_fields import points_text

# What an outcome calls a duel's players.
SIDES = ("first", "second")
_PARTS = {value: value.partition(":") for value in Outcome.values}
PLAYED_OUTCOMES = [value for value, (_side, _colon, how) in _PARTS.items() if how in PLAYED or value == Outcome.PLACED]
_PLACES, _SCORES = (rf"(?:{one})?(?:,(?:{one})?){{0,5}}" for one in (r"-?[0-9]{1,6}", r"-?[0-9]{1,6}(?:\.5)?"))
_OUTCOME = re.compile(rf"(?:{'|'.join(Outcome.values)})(?:/{_PLACES}/{_SCORES})?")
# Each player's start number, place and score, in their order.
_Rows = tuple[tuple[int, int | None, float | None], ...]


def is_outcome(text: str) -> bool:
    """Whether it is shaped like an outcome. `checked_outcome` decides whether it fits the match."""
    return bool(_OUTCOME.fullmatch(text))


def with_result(match: Match, outcome: str) -> Match:
    head, places, scores = f"{outcome}//".split("/")[:3]
    side, _colon, how = _PARTS[head]
    placed = head == Outcome.PLACED
    return replace(
        match,
        winner=match.players[SIDES.index(side)] if side in SIDES else None,
        how=None if placed else cast("How", how) or None,
        places={player: int(text) for player, text in _by_player(match, places)} if placed else None,
        scores={player: as_number(float(text)) for player, text in _by_player(match, scores)} or None,
    )


def checked_outcome(match: Match, outcome: str, rules: Rules) -> str:
    """The outcome in its one spelling. It is refused unless the game's rules allow it in that match."""
    fits_the_kind = outcome == Outcome.OPEN or outcome.startswith(Outcome.PLACED) == match.is_table
    result = with_result(match, outcome) if is_outcome(outcome) and fits_the_kind else None
    if result and result.how == "draw" and rules.is_bracket:
        raise Refused(_("Finals have no draws: someone must go through."))
    if result is None or result_fault(result, rules):
        raise Refused(_("That result is not possible in this match, so nothing was saved."))
    return full_outcome(result)


def _by_player(match: Match, listed: str) -> list[tuple[int, str]]:
    return [(player, text) for player, text in zip(match.players, listed.split(","), strict=False) if text]


def to_outcome(match: Match) -> Outcome:
    """The head of its outcome, without places or scores."""
    if match.places is not None:
        return Outcome.PLACED
    if match.winner is None:
        return Outcome(f"neither:{match.how}") if match.how else Outcome.OPEN
    return Outcome(f"{SIDES[match.players.index(match.winner)]}:{match.how or 'played'}")


def full_outcome(match: Match) -> str:
    if not (match.places or match.scores):
        return to_outcome(match).value
    places, scores = (
        ",".join(str(values.get(player, "")) for player in match.players) if values else ""
        for values in (match.places, match.scores)
    )
    return f"{to_outcome(match).value}/{places}/{scores}"


def places_by(merits: Mapping[int, float]) -> dict[int, int]:
    """Places such as 1, 2, 2, 4, where the higher merit goes first."""
    return {player: 1 + sum(other > own for other in merits.values()) for player, own in merits.items()}


@lru_cache(maxsize=4096)
def from_rows(outcome: str, rows: _Rows, is_table: bool, third_place: bool, bracket: Any) -> Match:
    """A match with its stored result."""
    players = tuple(player for player, _place, _score in rows)
    empty = Match(players, third_place=third_place, is_table=is_table, bracket=bracket)
    places = {player: place for player, place, _score in rows if place is not None}
    scores = {player: as_number(score) for player, _place, score in rows if score is not None}
    is_placed = outcome == Outcome.PLACED
    return replace(with_result(empty, outcome), places=places if is_placed else None, scores=scores or None)


def facts_of(stored: models.Match) -> Match:
    """A stored match as the record has it."""
    has_more = not stored.is_open and any(stage.rules.has_long_results for stage in models.stages_of(stored.game))
    columns = ("seat__person__number", "place", "score")
    rows = tuple(stored.players.values_list(*columns) if has_more else ((n, None, None) for n in stored.numbers))
    return from_rows(stored.outcome, rows, stored.is_table, stored.third_place, stored.bracket)


def result_in_words(match: Match, names: Mapping[int, str]) -> str:
    if match.is_open:
        return _("no result")
    if match.places is not None:
        return _places_in_words(match, match.places, names)
    sentences = {
        "dice": _("%(name)s wins on dice"),
        "referee": _("%(name)s wins by the referee's decision"),
        "walkover": _("%(name)s wins by walkover"),
        "both_absent": _("both absent"),
        "draw": _("a draw"),
    }
    words = sentences.get(match.how or "", _("%(name)s wins")) % {"name": match.winner and names[match.winner]}
    return f"{words} ({scores_text(match, match.winner or match.players[0])})" if match.scores else words


def scores_text(match: Match, first: int) -> str:
    """Its scores from that player's side, such as 2½:1½."""
    return ":".join(points_text(match.score(player)) for player in (first, *match.opponents(first)))


def _places_in_words(match: Match, places: Mapping[int, int], names: Mapping[int, str]) -> str:
    parts = [
        f"{places[player]}.\N{NO-BREAK SPACE}{names[player]}"
        + (f":\N{NO-BREAK SPACE}{points_text(match.score(player))}" if match.scores else "")
        for player in sorted(places, key=places.__getitem__)
    ]
    absent = ", ".join(names[player] for player in match.players if player not in places)
    return "; ".join(filter(None, (", ".join(parts), absent and _("absent: %(names)s") % {"names": absent})))
