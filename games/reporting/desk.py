"""What the desk is shown of reporting."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.models import RefereeCall, Report, Reporting
from games.people import PersonRow, as_subject, as_subjects
from games.reporting.board_matches import BoardMatch, board_matches, reports_in_words
from games.reporting.codes import outdated_codes
from games.state import EventState, MatchRow, read_state
from games.words import match_result

_RESULTS_LOOKED_AT = 40


class Reported(NamedTuple):
    board_match: BoardMatch
    reports: list[tuple[Report, str]]
    # The first report with first names and start numbers, to fit under its match.
    in_brief: str


def _briefly(player: PersonRow) -> str:
    """A lineup's name would not fit, so it is only "the pair"."""
    return as_subject("", player.lineup.most_members).strip() if player.lineup else player.first_name


def _reported(state: EventState, board_match: BoardMatch) -> Reported:
    people = [state.people[player] for player in board_match.match.facts.players]
    in_full = as_subjects({p.number: p.numbered_name for p in people}, state.event)
    brief = {p.number: f"{_briefly(p)}\N{NO-BREAK SPACE}#{p.number}" for p in people}
    return Reported(board_match, reports_in_words(board_match, in_full), reports_in_words(board_match, brief)[0][1])


@dataclass(frozen=True)
class DeskReports:
    reporting: Reporting

    @cached_property
    def by_match(self) -> dict[int, Reported]:
        now = board_matches(self.reporting)
        state = read_state(self.reporting.event)
        return {board_match.match.pk: _reported(state, board_match) for board_match in now if board_match.reports}

    @property
    def undisputed(self) -> list[int]:
        return [one.board_match.reports[0].pk for one in self.by_match.values() if not one.board_match.is_disputed]

    @property
    def disputes(self) -> int:
        return sum(one.board_match.is_disputed for one in self.by_match.values())

    @property
    def all(self) -> list[int]:
        return [report.pk for one in self.by_match.values() for report in one.board_match.reports]

    @cached_property
    def calls(self) -> list[tuple[RefereeCall, str]]:
        calls = self.reporting.calls.select_related("game")
        return [(call, f"{call.game.label}, " + _("board %(board)s") % {"board": call.board}) for call in calls]

    @property
    def call_keys(self) -> list[int]:
        return [call.pk for call, _where in self.calls]

    @property
    def outdated_codes(self) -> int:
        return outdated_codes(self.reporting)

    @cached_property
    def accepted(self) -> list[tuple[MatchRow, str]]:
        """The latest results from the tables that still stand. The desk's own Undo reaches only its last entry."""
        state = read_state(self.reporting.event)
        results = state.event.history.filter(action=PlayAction.RESULT)
        latest = list(results.values_list("data", flat=True)[:_RESULTS_LOOKED_AT])
        last_word = {data["match"]: data for data in reversed(latest)}
        rows = {match.pk: match for match in state.matches if match.pk in last_word}
        standing = [
            rows[data["match"]]
            for data in latest
            if data.get("reported") and data is last_word[data["match"]] and data["match"] in rows
        ]
        return [(m, f"{state.games[m.game].label}: {match_result(state, m)}") for m in standing if not m.facts.is_open]
