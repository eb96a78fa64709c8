"""A stored outcome as the record has it, and in words."""

from collections.abc import Mapping
from functools import lru_cache
from typing import cast

from django.utils.translation import gettext as _

from games import models
from games.models import Outcome
from tournament.record import PLAYED, How, Match

_PARTS = {value: value.partition(":") for value in Outcome.values}
PLAYED_OUTCOMES = [value for value, (_side, _colon, how) in _PARTS.items() if how in PLAYED]


@lru_cache(maxsize=4096)
def to_match(a: int, b: int, outcome: str) -> Match:
    side, _colon, how = _PARTS[outcome]
    return Match(a, b, a if side == "first" else b if side == "second" else None, cast("How", how) or None)


def to_outcome(match: Match) -> Outcome:
    if match.winner is None:
        return Outcome.OPEN if match.is_open else Outcome.BOTH_ABSENT
    return Outcome(f"{'first' if match.winner == match.a else 'second'}:{match.how or 'played'}")


def result_in_words(match: Match, names: Mapping[int, str]) -> str:
    if match.winner is None:
        return _("no result") if match.is_open else _("both absent")
    sentences = {
        "dice": _("%(name)s wins on dice"),
        "referee": _("%(name)s wins by the referee's decision"),
        "walkover": _("%(name)s wins by walkover"),
    }
    return sentences.get(match.how or "", _("%(name)s wins")) % {"name": names[match.winner]}


def outcome_in_words(stored: models.Match, outcome: str) -> str:
    names = {seat.person.number: seat.person.name for seat in (stored.first, stored.second)}
    return result_in_words(to_match(*stored.numbers, outcome), names)
