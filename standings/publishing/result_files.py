"""The results as a workbook, and as a CSV file."""

from collections.abc import Collection, Iterable
from typing import cast

from django.http import FileResponse
from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.setup.words import tie_break_label
from standings.publishing.names import is_for_publishing, who_is_named
from standings.rankings.bracket import Bracket, bracket
from standings.rankings.columns import valued_tie_breaks
from standings.rankings.cross_table import CrossTable, cross_tables
from standings.rankings.group_tables import stage_tables
from standings.rankings.lines import Ranking
from standings.rankings.place_notes import PlaceNotes
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scored_game import ScoredGame
from standings.scoring.rows import GENERAL, TEAMS, Classification, GameRow
from standings.words import Names, title_of, unnamed_in
from tournament.models import Event
from tournament.points import Exact, as_number
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.spreadsheets import Rows, csv_download, xlsx_download

_Cell = str | Exact | None
_Cells = list[list[_Cell]]


def results_file_name(slug: str, *, final: bool, for_publishing: bool) -> str:
    """An event's or a season's, without an extension. A file has no other place to say that it is not final."""
    words = [slug, _("results")]
    words += [] if final else [_("not final")]
    words += [_("for publishing")] if for_publishing else []
    return "-".join(words).replace(" ", "-")


@for_organiser
def results_xlsx(request: StaffRequest, event: Event) -> FileResponse:
    scoreboard, publishing = read_scoreboard(event), is_for_publishing(request)
    names, hidden, members = who_is_named(scoreboard, for_publishing=publishing)
    sheets = all_sheets(scoreboard, names, hidden)
    if members:
        listed: Rows = [[number, names[number], name] for number, own in members.items() for name in own]
        sheets[_("Who played together")] = [[_("Start number"), _("Pair or team"), _("Player")], *listed]
    name = results_file_name(event.slug, final=scoreboard.standings.final, for_publishing=publishing)
    return xlsx_download(f"{name}.xlsx", sheets)


@for_organiser
def results_csv(request: StaffRequest, event: Event) -> FileResponse:
    scoreboard, publishing = read_scoreboard(event), is_for_publishing(request)
    names, _hidden, members = who_is_named(scoreboard, for_publishing=publishing)
    rows = _general_rows(scoreboard, names)
    if members:
        rows[0].append(pgettext("of a lineup", "Members"))
        for cells in rows[1:]:
            cells.append(", ".join(members[cast(int, cells[1])]))
    # Fractions are in the reader's language: Polish Excel would take 3.5 for the third of May.
    written = [[number_format(c) if isinstance(c, float) else c for c in cells] for cells in _with_numbers(rows)]
    name = results_file_name(event.slug, final=scoreboard.standings.final, for_publishing=publishing)
    return csv_download(f"{name}.csv", written)


def all_sheets(scoreboard: Scoreboard, names: Names, hidden: Collection[int]) -> dict[str, Rows]:
    """The workbook's sheets: the standings, then the matches. Names have a prefix, so that none replaces another."""
    standings = scoreboard.standings
    sheets = {title_of(scoreboard, GENERAL): _general_rows(scoreboard, names)} if standings.has_general else {}
    sheets |= {f"{game.position + 1}. {game.label}": _game_rows(scoreboard, game, names) for game in scoreboard.games}
    for category in scoreboard.record.categories:
        if rankings := [of for of in standings.classifications if of.category == category]:
            sheets[_("Cat. %(name)s") % {"name": category}] = _category_rows(scoreboard, rankings, names, hidden)
    if standings.teams:
        sheets[title_of(scoreboard, TEAMS)] = _team_rows(scoreboard, names, hidden)
    who = scoreboard.state.event.player_heading
    for game in scoreboard.games:
        finals = bracket(scoreboard.state, game.position, names)
        matches = {
            _("Groups"): _group_rows(scoreboard, game, names),
            _("Cross-table"): _stacked(_cross_rows(one, who) for one in cross_tables(game, names)),
            _("Finals"): _finals_rows(finals, who) if finals else [],
        }
        sheets |= {f"{game.position + 1}. {title} – {game.label}": rows for title, rows in matches.items() if rows}
    return {title: _with_numbers(rows) for title, rows in sheets.items()}


def _general_rows(scoreboard: Scoreboard, names: Names) -> _Cells:
    """The general classification with each game's score and place, so that one CSV file tells the whole evening.

    Its columns are always the same. With no general classification a single game fills the first ones.
    """
    standings, labels = scoreboard.standings, [game.label for game in scoreboard.state.games]
    who = scoreboard.state.event.player_heading
    header = [_("Place"), _("Start number"), who, _("Points"), _("Games won"), _("Round wins")]
    for label in labels:
        header += [_("%(game)s: points") % {"game": label}, _("%(game)s: place") % {"game": label}]
    played = [of for of in standings.main if of.game is None or not standings.games[of.game].cancelled]
    main = played[0] if len(played) == 1 else GENERAL
    ranked, notes = standings.rows(main), PlaceNotes(scoreboard, main)
    rows: _Cells = [[*header, _("Dropped games"), _("Notes")]]
    for number in (number for number in ranked or sorted(names) if number in names):
        row, general = ranked.get(number), standings.general.get(number)
        place = scoreboard.place_shown(main, row) if row else None
        cells: list[_Cell] = [place, number, names[number], row.points if row else None]
        cells += [general.games_won if general else None, row.round_wins if row else None]
        for at, own in enumerate(ranking.rows.get(number) for ranking in standings.games):
            if own and own.takes_part:
                cells += [own.score, scoreboard.place_shown(Classification(at), own)]
            else:
                cells += [None, None]
        dropped = ", ".join(labels[at] for at in general.dropped) if general else ""
        rows.append([*cells, dropped, notes.note(row) if row else ""])
    return rows


def _with_numbers(rows: _Cells) -> Rows:
    return [[cell if cell is None or isinstance(cell, str) else as_number(cell) for cell in cells] for cells in rows]


def _game_rows(scoreboard: Scoreboard, game: ScoredGame, names: Names) -> _Cells:
    ranking, deciding, notes = game.ranking, game.tie_break_rules, PlaceNotes(scoreboard, game.of)
    rules = scoreboard.record.rules

    def values(row: GameRow) -> dict[str, _Cell]:
        found: dict[str, _Cell] = {}
        if game.has_points:
            found[_("Points before the bonus") if rules.general else _("Points")] = row.points
        if rules.general and rules.general_place_points is not None:
            found[_("Points for the place")] = row.place_points or 0
        if rules.general:
            found |= {_("Bonus"): row.bonus, _("Total"): row.score}
        if deciding and deciding.tie_breaks is None:
            found |= {_("Round wins"): row.round_wins, _("Opponents' points"): row.opponents_points}
        elif deciding:
            found |= {capfirst(tie_break_label(name)): row.tie_breaks.get(name) for name in valued_tie_breaks(deciding)}
        return found

    nobody = GameRow(player=0, points=0, round_wins=0, opponents_points=0, takes_part=False)
    rounds = [] if game.is_split else _round_headings(game.groups[0].round_numbers)
    who = scoreboard.state.event.player_heading
    rows: _Cells = [[_("Place"), _("Start number"), who, *values(nobody), *rounds, _("Notes")]]
    for number, row in ranking.rows.items():
        by_round = (turn.points for turn in ranking.results.turns[number] if rounds)
        place = scoreboard.place_shown(game.of, row)
        rows.append([place, number, names[number], *values(row).values(), *by_round, notes.note(row)])
    return rows


def _round_headings(numbers: range) -> list[str]:
    return [_("Round %(number)s") % {"number": number} for number in numbers]


def _group_rows(scoreboard: Scoreboard, game: ScoredGame, names: Names) -> _Cells:
    """Each group's ranking, under one another."""
    blocks: list[_Cells] = []
    for stage in stage_tables(scoreboard, game, names):
        for table in stage.tables:
            labels = [capfirst(column.label or column.short) for column in table.columns]
            rows: _Cells = [[_("Place"), _("Start number"), table.title, *labels, _("Notes")]]
            for line in table.lines:
                through = pgettext("to the next stage", "through") if line.through else ""
                note = "; ".join(filter(None, [through, line.note]))
                rows.append([line.place, line.player, line.name, *line.values, note])
            blocks.append(rows)
    return _stacked(blocks)


def _stacked(blocks: Iterable[_Cells]) -> _Cells:
    """With an empty row between each two."""
    return [row for block in blocks for row in ([], *block)][1:]


def _category_rows(
    scoreboard: Scoreboard, rankings: list[Classification], names: Names, hidden: Collection[int]
) -> _Cells:
    """One category's rankings, under each other if every game has one."""
    by_game, who = not scoreboard.standings.has_general, scoreboard.state.event.player_heading
    header: list[_Cell] = [_("Place"), _("Start number"), who, _("Points"), _("Notes")]
    rows = [[_("Game"), *header] if by_game else header]
    for of in rankings:
        game, notes = scoreboard.game_of(of), PlaceNotes(scoreboard, of)
        for number, row in scoreboard.standings.rows(of).items():
            first: list[_Cell] = [*([game.label] if game else []), scoreboard.place_shown(of, row)]
            if number in unnamed_in(of, hidden):
                rows.append([*first, None, _("name hidden"), None, ""])
            elif number in names:
                points = row.points if not game or game.has_points else None
                rows.append([*first, number, names[number], points, notes.note(row)])
    return rows


def _team_rows(scoreboard: Scoreboard, names: Names, hidden: Collection[int]) -> _Cells:
    ranking = Ranking(scoreboard, TEAMS, names, hidden=hidden)
    rows: _Cells = [[_("Place"), pgettext("of players", "Team"), _("Points"), _("Members who count"), _("Notes")]]
    for team, line in zip(ranking.teams, ranking.lines, strict=True):
        rows.append([scoreboard.place_shown(TEAMS, team), line.name, team.points, ", ".join(line.members), line.note])
    return rows


def _cross_rows(cross: CrossTable, who: str) -> _Cells:
    group = cross.group
    headings = cross.headings if cross.is_grid else _round_headings(group.round_numbers)
    rows: _Cells = [[_("Place"), _("Start number"), group.title or who, *headings, _("Points")]]
    for line in cross.lines:
        row = group.rows[int(line.number)]
        place = group.place_shown(row)
        rows.append([place, row.player, line.name, *(cell.text for cell in line.cells), row.points])
    return [*rows, [], [None, None, cross.legend]]


def _finals_rows(finals: Bracket, who: str) -> _Cells:
    """A row for each player in each match."""
    rows: _Cells = [[_("Round"), _("Match"), _("Start number"), who, _("Result"), _("Notes")]]
    for name, boxes in finals.in_order_of_play:
        for index, box in enumerate(boxes, 1):
            for one in (one for one in box.entrants if one.number):
                result = " ".join(filter(None, [one.result, "✓" if one.won else ""]))
                rows.append([capfirst(name), index, int(one.number), one.name, result, box.note])
    return rows
