"""Shows what an action would do, by doing it in a transaction that is rolled back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.per_stamp import tentatively
from standings.consequences import consequences, removed_matches
from standings.evening import Evening, read_evening
from standings.rows import GENERAL, TEAMS, Classification
from standings.sentences import tell
from standings.words import Names, title_of
from tournament.changes import change
from tournament.forms.points import points_text
from tournament.models import Event, Staff
from tournament.points import Exact


class PointsChange(NamedTuple):
    name: str
    table: str
    before: Exact
    after: Exact

    @property
    def difference(self) -> str:
        return ("+" if self.after >= self.before else "") + points_text(self.after - self.before)


@dataclass
class Effect:
    happenings: list[str]
    points: list[PointsChange]
    consequences: list[str]
    # Then "nobody's points change" would be true, and misleading.
    removes_matches: bool = False


def preview(event: Event, actor: Staff, action: Callable[[], object]) -> Effect:
    try:
        with tentatively():
            with change(event, actor) as this:
                before = read_evening(event)
                action()
            after = read_evening(event)
            names = before.play.names() | after.play.names()
            return Effect(
                [told.sentence for told in tell(event, this.entries)],
                list(_points(before, after, names)),
                consequences(before, after, names),
                removes_matches=any(removed_matches(before, after, game) for game in range(len(after.play.games))),
            )
    finally:
        event.refresh_from_db()


def _points(before: Evening, after: Evening, names: Names) -> Iterator[PointsChange]:
    """The points that change: in each game, in the general classification, and of the teams."""
    for of in [*map(Classification, range(len(after.play.games))), GENERAL]:
        old = {number: row.points for number, row in before.standings.rows(of).items()}
        for number, row in after.standings.rows(of).items():
            if old.get(number, 0) != row.points:
                yield PointsChange(names[number], title_of(after, of), old.get(number, 0), row.points)
    of_teams = {team.name: team.points for team in before.standings.teams}
    for team in after.standings.teams:
        if of_teams.get(team.name, 0) != team.points:
            yield PointsChange(team.name, title_of(after, TEAMS), of_teams.get(team.name, 0), team.points)
