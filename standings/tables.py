"""The standings in words, ready for a page. `names` decides who is listed, and how they are shown.

A table is named by a `Classification`. A game's position, or None for the general classification, will do too.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.formats import format_of
from games.round_names import game_state
from registration.models import name_with_number
from standings.columns import Column, GameColumns, GeneralColumns
from standings.evening import Evening
from standings.models import Throw
from standings.place_notes import PlaceNotes
from standings.rows import GENERAL, TEAMS, Classification, GameRow, Row, TeamRow, Tie
from tournament.forms.points import points_text
from tournament.models import Game

Names = Mapping[int, str]
_Named = Classification | int | None


class Line(NamedTuple):
    """All text: a template spends most of its time localising numbers."""

    # Blank, like the address, for a team and for someone unnamed.
    number: str
    place: str
    name: str
    cells: SafeString
    # Blank in a table that has no points.
    points: str
    note: str
    # On the podium, or a game's winner.
    honoured: bool
    address: str
    # A team's members who count, each with their points.
    members: tuple[str, ...] = ()


class ThrowLine(NamedTuple):
    throw: Throw
    scores: str
    counts: bool


@dataclass
class Table:
    # None for the general classification, its categories and the teams.
    game: Game | None
    key: str
    title: str
    state: str
    lines: list[Line]
    throws: list[ThrowLine]
    of: Classification = GENERAL
    # The headings of each line's cells, and of its points.
    columns: list[Column] = field(default_factory=list)
    total: str = ""
    # The tie-breaks that need explaining, in the order in which they apply.
    tie_breaks: list[Column] = field(default_factory=list)
    # A sentence on how the points are made up.
    legend: str = ""


def table(evening: Evening, position: _Named, names: Names, cards: str = "", hidden: Collection[int] = ()) -> Table:
    """`cards` is the address under which each player has a page.

    A category or a team would help to tell who someone `hidden` is, so there they have no number and no points.
    """
    of = _classification(position)
    game = None if of.game is None else evening.play.games[of.game]
    shown = Table(game, key_of(evening, of), title_of(evening, of), state_of(evening, of.game), [], [], of)
    shown.legend = _legend(evening, of)
    if of.teams:
        listed = {evening.play.people[number].team for number in names}
        shown.lines = [_team_line(evening, row, names, hidden) for row in evening.standings.teams if row.name in listed]
        shown.total = _("Pts")
        return shown
    columns = GeneralColumns(evening) if of.game is None else GameColumns(evening, of.game)
    shown.columns, shown.total, shown.tie_breaks = columns.headings, columns.total_heading, columns.explained
    notes, unnamed = PlaceNotes(evening, of), hidden if of.category else ()
    for number, row in evening.standings.rows(of).items():
        if number not in names:
            continue
        place, honoured = str(row.place or "–"), _is_honoured(evening, of, row)
        if number in unnamed:
            blanks = SafeString("<td></td>" * len(shown.columns))
            line = Line("", place, _("name hidden"), blanks, shown.total and "·", "", honoured, "")
        else:
            cells, points, address = columns.cells(row), columns.total(row), f"{cards}{number}/"
            line = Line(str(number), place, names[number], cells, points, notes.note(row), honoured, address)
        shown.lines.append(line)
    shown.throws = _throw_lines(evening, notes, {**names, **dict.fromkeys(unnamed, _("name hidden"))})
    return shown


def all_tables(evening: Evening, names: Names, cards: str = "", hidden: Collection[int] = ()) -> list[Table]:
    return [table(evening, of, names, cards, hidden) for of in evening.standings.classifications]


def _classification(named: _Named) -> Classification:
    return named if isinstance(named, Classification) else Classification(named)


def _is_honoured(evening: Evening, of: Classification, row: Row) -> bool:
    standings = evening.standings
    if isinstance(row, GameRow) and standings.has_general:
        return row.won
    has_earned_it = bool(row.points) or (of.game is not None and standings.games[of.game].finished)
    return has_earned_it and row.place is not None and row.place <= standings.podium_places


def _team_line(evening: Evening, row: TeamRow, names: Names, hidden: Collection[int]) -> Line:
    counted = list(row.members)[: row.counted]
    named = [number for number in counted if number in names and number not in hidden]
    members = [f"{names[number]}:\N{NO-BREAK SPACE}{points_text(row.members[number])}" for number in named]
    members += [_("name hidden")] * (len(counted) - len(named))
    note = ""
    if row.place is None:
        note = _("no member has a place")
    elif any(rival.points == row.points and rival.place not in (None, row.place) for rival in evening.standings.teams):
        note = _("parted by the best members' points")
    honoured = bool(row.place and row.points and row.place <= evening.standings.podium_places)
    place, points = str(row.place or "–"), points_text(row.points)
    return Line(
        "", place, team_name(evening, row.name, hidden), SafeString(), points, note, honoured, "", tuple(members)
    )


def team_name(evening: Evening, name: str, hidden: Collection[int]) -> str:
    """A team of hidden people alone, such as a family, is hidden with them."""
    members = [number for number, person in evening.play.people.items() if person.team == name and person.checked_in]
    return _("name hidden") if members and all(number in hidden for number in members) else name


def _throw_lines(evening: Evening, notes: PlaceNotes, names: Names) -> list[ThrowLine]:
    of = notes.of
    game_id = None if of.game is None else evening.play.games[of.game].pk
    throws = [throw for throw in evening.throws if throw.game_id == game_id]
    counted = evening.counted_throws
    # A throw at the cut parts nobody in the finished table, and yet it decided who went through.
    if throws and notes.before_the_finals:
        standing = [throw for throw in throws if not throw.struck_out]
        counted = counted | {standing[position] for position in notes.before_the_finals.counted_throws}
    return [
        ThrowLine(throw, scores_in_words(throw.by_player, names), throw in counted)
        for throw in throws
        if (throw.category.name if throw.category else None) == of.category
    ]


def _legend(evening: Evening, of: Classification) -> str:
    rules = evening.record.rules
    if of.teams and rules.team_counted:
        return _("A team's points are those of its best members. Members who count: %(count)d.") % {
            "count": rules.team_counted
        }
    if of.teams:
        return _("A team's points are those of all its members who have a place.")
    if not rules.general or rules.general_place_points is None:
        return ""
    return _("Places in a game give these points in the general classification: %(points)s.") % {
        "points": " – ".join(map(points_text, rules.general_place_points))
    }


def key_of(evening: Evening, of: Classification) -> str:
    """Such as general, game-2, category-1, game-2-category-1 or teams."""
    parts = [] if of.game is None else [f"game-{of.game + 1}"]
    if of.category is not None:
        parts.append(f"category-{evening.record.categories.index(of.category) + 1}")
    return "-".join(parts) or ("teams" if of.teams else "general")


def title_of(evening: Evening, position: _Named) -> str:
    of = _classification(position)
    if of == TEAMS:
        return _("Team classification")
    if of.game is None:
        return of.category or _("General classification")
    label = evening.play.games[of.game].label
    return f"{label} – {of.category}" if of.category else label


def state_of(evening: Evening, position: int | None) -> str:
    if position is None:
        return _("final results") if evening.standings.final else _("results so far")
    return game_state(evening.record.games[position], evening.play.rules[position])


def has_points(evening: Evening, position: int | None) -> bool:
    """False for a knock-out."""
    return position is None or not format_of(evening.play.rules[position]).finals_only


def place_note(evening: Evening, row: Row) -> str:
    """The note of a row of any table. For a whole table, `PlaceNotes` is quicker."""
    standings = evening.standings
    tables = [GENERAL, *map(Classification, range(len(standings.games)))]
    tables += [Classification(category.game, category.name) for category in standings.categories]
    return PlaceNotes(evening, next((of for of in tables if standings.rows(of).get(row.player) is row), GENERAL)).note(
        row
    )


def scores_in_words(scores: Mapping[int, int], names: Names) -> str:
    best_first = sorted(scores, key=lambda player: (-scores[player], player))
    return ", ".join(f"{names.get(player, player)}: {scores[player]}" for player in best_first)


def gone_home(evening: Evening, player: int) -> bool:
    """Whether they have left every game that they were in."""
    return all(player in game.withdrawn for game in evening.record.games if player in game.players)


def is_at_the_cut(evening: Evening, tie: Tie) -> bool:
    """Whether the tie decides who goes through to the finals."""
    return tie.game is not None and not tie.category and tie.players == evening.standings.games[tie.game].cut_tie


def stake_in_words(evening: Evening, tie: Tie) -> str:
    words = {"table": title_of(evening, tie.classification), "place": tie.place}
    if is_at_the_cut(evening, tie):
        return _("%(table)s, a place in the finals") % words
    return _("%(table)s, place %(place)d") % words


def tie_in_words(evening: Evening, tie: Tie, names: Names) -> str:
    return f"{stake_in_words(evening, tie)}: {', '.join(names[player] for player in tie.players)}"


def podium_in_words(evening: Evening) -> str:
    """For staff: the podium of each main table. Blank early on, while half the field is level at the top."""
    standings, podiums = evening.standings, []
    for of in standings.main:
        podium = standings.podium_of(of)
        is_finished = of.game is not None and standings.games[of.game].finished
        if podium and len(podium) <= standings.podium_places + 3 and (is_finished or any(r.round_wins for r in podium)):
            words = ", ".join(
                f"{row.place}.\N{NO-BREAK SPACE}{_among_namesakes(evening, row.player)}" for row in podium
            )
            podiums.append(f"{title_of(evening, of)}: {words}" if standings.main[1:] else words)
    return "; ".join(podiums)


def _among_namesakes(evening: Evening, number: int) -> str:
    """The name, with the start number if someone else has the same."""
    people = evening.play.people
    has_namesake = any(other[1:3] == people[number][1:3] for other in people.values() if other.number != number)
    return name_with_number(*people[number][:3]) if has_namesake else people[number].name
