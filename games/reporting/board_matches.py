"""The matches now at the boards, each with what its players have reported, and the lock for changing that."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import blake2s

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.cache import PerStamp
from games.models import Match, Outcome, Report, Reporting
from games.outcomes import result_in_words, with_result
from games.state import MatchRow, read_state
from tournament.models import Event, Game
from tournament.models.event import random_token
from tournament.refusals import Refused


@dataclass(frozen=True)
class BoardMatch:
    """A match at its board."""

    match: MatchRow
    game: Game
    board: int
    # Differs after a result or its undoing, another call, someone leaving the table, or a change in the kind of result.
    state: str
    ends_a_round: bool
    reports: tuple[Report, ...] = ()

    @property
    def is_disputed(self) -> bool:
        return len(self.reports) > 1 or any(report.objected for report in self.reports)

    @property
    def needs_the_desk(self) -> bool:
        """Whether its report may not be accepted by itself."""
        return self.is_disputed or self.ends_a_round or self.match.in_bracket

    @property
    def due(self) -> datetime | None:
        return self.reports[0].due if self.reports and not self.needs_the_desk else None


def _load_board_matches(event: Event) -> list[BoardMatch]:
    state = read_state(event)
    at_boards = Match.objects.filter(game__event=event, outcome=Outcome.OPEN, board__isnull=False)
    revisions = dict(at_boards.values_list("pk", "revision"))
    still_open = Counter((match.game, match.round) for match in state.open_matches)
    found = []
    for match in state.open_matches:
        if match.board and match.called_at:
            rules = state.rules_in(match)
            call = (match.board, match.called_at.timestamp(), state.present(match))
            facts = repr((revisions[match.pk], call, rules.scores, rules.draw is None, state.games[match.game].sets))
            situation = f"{match.pk}-{blake2s(facts.encode(), digest_size=8).hexdigest()}"
            is_last = still_open[match.game, match.round] == 1
            found.append(BoardMatch(match, state.games[match.game], match.board, situation, is_last))
    return sorted(found, key=lambda board_match: (board_match.match.game, board_match.board))


_read_board_matches = PerStamp(_load_board_matches)


def board_matches(reporting: Reporting) -> list[BoardMatch]:
    """The matches at the boards, by game and board, with their reports. Those that have lapsed are left out."""
    now, reports = _read_board_matches(reporting.event), defaultdict(list)
    for report in reporting.reports.all():
        reports[report.state].append(report)
    return [replace(board_match, reports=tuple(reports[board_match.state])) for board_match in now]


def reporting_of(event: Event) -> Reporting | None:
    """The event's settings, while reporting is on."""
    reporting = next(iter(Reporting.objects.filter(event=event, on=True)), None)
    if reporting:
        reporting.event = event
    return reporting


def reports_in_words(board_match: BoardMatch, names: Mapping[int, str]) -> list[tuple[Report, str]]:
    facts = board_match.match.facts
    return [(report, result_in_words(with_result(facts, report.outcome), names)) for report in board_match.reports]


def match_at(reporting: Reporting, game: Game | None, board: int | None) -> BoardMatch | None:
    return next((one for one in board_matches(reporting) if (one.game, one.board) == (game, board)), None)


@contextmanager
def reporting_change(event: Event) -> Iterator[Reporting]:
    """For a write that changes no result. It locks as `change` does, but renews only its own stamp and logs nothing."""
    with transaction.atomic():
        exists = Event.objects.filter(pk=event.pk).update(stamp=F("stamp"))
        if not (exists and (reporting := reporting_of(event))):
            raise Refused(_("Reporting from the table is off, so nothing was saved."))
        event.refresh_from_db()
        yield reporting
        Reporting.objects.filter(pk=reporting.pk).update(stamp=random_token())
