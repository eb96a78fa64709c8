"""Finds what an action would do by doing it, in a transaction that is kept only if that was agreed to."""

from collections.abc import Callable, Iterator
from hashlib import blake2s
from typing import NamedTuple, TypeVar

from django.db import transaction

from games.actions import PlayAction
from games.cache import tentatively
from games.models import Report
from games.reporting.board_matches import reports_in_words
from standings.decisions.account import Account, Moment
from standings.decisions.consequences import consequences
from standings.history.sentences import tell
from standings.scoring.rows import GENERAL, TEAMS, Classification
from standings.words import Names, title_of
from tournament.changes import change
from tournament.models import Event, Staff
from tournament.points import Exact
from tournament.web.point_fields import points_text

Action = Callable[[], object]
Words = TypeVar("Words")


class PointsChange(NamedTuple):
    name: str
    table: str
    before: Exact
    after: Exact

    @property
    def difference(self) -> str:
        return ("+" if self.after >= self.before else "") + points_text(self.after - self.before)


class WaitingReport(NamedTuple):
    report: Report
    result: str
    is_disputed: bool


class Effect:
    """An account, as it is shown."""

    def __init__(self, account: Account) -> None:
        names = account.before.state.names() | account.after.state.names()
        self.happenings = [told.sentence for told in tell(account.after.state.event, account.entries)]
        self.points, self.consequences = list(_points_changed(account, names)), consequences(account, names)
        # Those that would be dropped, and so can be accepted first.
        self.reports = [
            WaitingReport(report, result, board_match.is_disputed)
            for board_match in account.dropped_reports
            for report, result in reports_in_words(board_match, names)
        ]
        # Then "nobody's points change" would be true, and misleading.
        self.removes_matches = bool(account.removed)
        # What it means for the person whom it is about.
        self.own: list[str] = []

    @property
    def mark(self) -> str:
        """Differs whenever the effect does. It leaves out the totals, which any other result moves."""
        gains = sorted((row.name, row.table, row.difference) for row in self.points)
        return mark_of((self.happenings, self.consequences, self.own, gains))


def mark_of(shown: object) -> str:
    """What a form posts to say what it showed."""
    return blake2s(repr(shown).encode(), digest_size=8).hexdigest()


def _account_of(event: Event, actor: Staff | None, action: Action, *, even_if_locked: bool) -> Account:
    """Does the action. It must be called in a transaction, so that the lock is held until both moments are read."""
    with change(event, actor, even_if_locked=even_if_locked) as this:
        earlier = Moment(event)
        action()
    return Account(earlier, Moment(event), this.entries)


def tried(
    event: Event, actor: Staff | None, action: Action, words: Callable[[Account], Words], *, even_if_locked: bool
) -> Words:
    """The action's account in those words, with nothing saved."""
    try:
        with tentatively():
            return words(_account_of(event, actor, action, even_if_locked=even_if_locked))
    finally:
        event.refresh_from_db()


def carry_out(
    event: Event,
    actor: Staff | None,
    action: Action,
    is_agreed: Callable[[Account], bool],
    *,
    even_if_locked: bool = False,
) -> Account | None:
    """Does the action if its account is agreed to, and then returns that. A repeat changes nothing, and passes."""
    try:
        with transaction.atomic():
            account = _account_of(event, actor, action, even_if_locked=even_if_locked)
            if all(entry.action == PlayAction.RESULT_REPEATED for entry in account.entries) or is_agreed(account):
                return account
            transaction.set_rollback(True)
            return None
    finally:
        event.refresh_from_db()


def _points_changed(account: Account, names: Names) -> Iterator[PointsChange]:
    """In each game, in the general classification, and of the teams."""
    before, after = account.before.standings, account.after.standings
    for of in [*map(Classification, range(len(after.games))), GENERAL]:
        old, title = before.rows(of), title_of(account.after, of)
        for player, row in after.rows(of).items():
            if (was := old[player].points if player in old else 0) != row.points:
                yield PointsChange(names[player], title, was, row.points)
    teams = {team.name: team.points for team in before.teams}
    for team in after.teams:
        if (was := teams.get(team.name, 0)) != team.points:
            yield PointsChange(team.name, title_of(account.after, TEAMS), was, team.points)
