"""What the desk is shown of reporting."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.actions import PlayAction
from games.reporting.codes import outdated_codes
from games.reporting.models import RefereeCall, Report, Reporting
from games.reporting.sittings import Sitting, board_in_words, reports_in_words, sittings
from games.snapshot import MatchRow, Play, read_play
from games.words import match_result
from registration.models import name_with_number

_RESULTS_LOOKED_AT = 40


class Reported(NamedTuple):
    sitting: Sitting
    reports: list[tuple[Report, str]]
    # The first report with first names and start numbers, to fit under its match.
    in_brief: str


def _reported(play: Play, sitting: Sitting) -> Reported:
    people = [play.people[player] for player in sitting.match.facts.players]
    in_full = {p.number: name_with_number(p.number, p.first_name, p.last_name) for p in people}
    brief = {p.number: f"{p.first_name}\N{NO-BREAK SPACE}#{p.number}" for p in people}
    return Reported(sitting, reports_in_words(sitting, in_full), reports_in_words(sitting, brief)[0][1])


@dataclass(frozen=True)
class DeskReports:
    reporting: Reporting

    @cached_property
    def by_match(self) -> dict[int, Reported]:
        now = sittings(self.reporting)
        play = read_play(self.reporting.event)
        return {sitting.match.pk: _reported(play, sitting) for sitting in now if sitting.reports}

    @property
    def undisputed(self) -> list[int]:
        return [one.sitting.reports[0].pk for one in self.by_match.values() if not one.sitting.is_disputed]

    @property
    def disputes(self) -> int:
        return sum(one.sitting.is_disputed for one in self.by_match.values())

    @property
    def all(self) -> list[int]:
        return [report.pk for one in self.by_match.values() for report in one.sitting.reports]

    @cached_property
    def calls(self) -> list[tuple[RefereeCall, str]]:
        return [(call, board_in_words(call.game, call.board)) for call in self.reporting.calls.select_related("game")]

    @property
    def call_keys(self) -> list[int]:
        return [call.pk for call, _where in self.calls]

    @property
    def outdated_codes(self) -> int:
        return outdated_codes(self.reporting)

    @cached_property
    def accepted(self) -> list[tuple[MatchRow, str]]:
        """The latest results from the tables that still stand. The desk's own Undo reaches only its last entry."""
        play = read_play(self.reporting.event)
        results = play.event.history.filter(action=PlayAction.RESULT)
        latest = list(results.values_list("data", flat=True)[:_RESULTS_LOOKED_AT])
        last_word = {data["match"]: data for data in reversed(latest)}
        rows = {match.pk: match for match in play.matches if match.pk in last_word}
        standing = [
            rows[data["match"]]
            for data in latest
            if data.get("reported") and data is last_word[data["match"]] and data["match"] in rows
        ]
        return [(m, f"{play.games[m.game].label}: {match_result(play, m)}") for m in standing if not m.facts.is_open]
