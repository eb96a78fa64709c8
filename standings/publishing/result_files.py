"""The results as rows for a spreadsheet."""

from collections.abc import Collection, Iterable, Mapping
from typing import cast

from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.setup.words import tie_break_label
from standings.rankings.bracket import Bracket, bracket
from standings.rankings.columns import tie_break_rules, valued_tie_breaks
from standings.rankings.cross_table import CrossTable, cross_tables
from standings.rankings.group_tables import stage_tables
from standings.rankings.lines import ranking_of
from standings.rankings.place_notes import PlaceNotes
from standings.scoreboard import Scoreboard
from standings.scoring.rows import GENERAL, TEAMS, Classification, GameRow
from standings.stage_groups import is_split
from standings.words import Names, title_of
from tournament.points import Exact, as_number
from tournament.web.spreadsheets import Rows

_Cell = str | Exact | None


def results_file_name(slug: str, *, final: bool, for_publishing: bool) -> str:
    """An event's or a season's, without an extension. A file has no other place to say that it is not final."""
    words = [slug, _("results")]
    words += [] if final else [_("not final")]
    words += [_("for publishing")] if for_publishing else []
    return "-".join(words).replace(" ", "-")


def all_sheets(scoreboard: Scoreboard, names: Names, hidden: Collection[int]) -> dict[str, Rows]:
    """The workbook's sheets: the standings, then the matches. Names have a prefix, so that none replaces another."""
    standings, games = scoreboard.standings, list(enumerate(scoreboard.state.games))
    sheets = {title_of(scoreboard, GENERAL): general_rows(scoreboard, names)} if standings.has_general else {}
    sheets |= {f"{at + 1}. {game.label}": _game_rows(scoreboard, at, names) for at, game in games}
    for category in scoreboard.record.categories:
        if rankings := [of for of in standings.classifications if of.category == category]:
            sheets[_("Cat. %(name)s") % {"name": category}] = _category_rows(scoreboard, rankings, names, hidden)
    if standings.teams:
        sheets[title_of(scoreboard, TEAMS)] = _team_rows(scoreboard, names, hidden)
    who = scoreboard.state.event.player_heading
    for at, game in games:
        if groups := _group_rows(scoreboard, at, names):
            sheets[f"{at + 1}. " + _("Groups") + f" – {game.label}"] = groups
        if crosses := cross_tables(scoreboard, at, names):
            sheets[f"{at + 1}. {_('Cross-table')} – {game.label}"] = _stacked(_cross_rows(one, who) for one in crosses)
        if finals := bracket(scoreboard.state, at, names):
            sheets[f"{at + 1}. {_('Finals')} – {game.label}"] = _finals_rows(finals, who)
    return sheets


def member_rows(names: Names, members: Mapping[int, list[str]]) -> Rows:
    """A row for each member of each lineup."""
    listed: Rows = [[number, names[number], name] for number, own in members.items() for name in own]
    return [[_("Start number"), _("Pair or team"), _("Player")], *listed]


def with_members(rows: Rows, members: Mapping[int, list[str]]) -> Rows:
    """The `general_rows`, with a last column where lineups enter."""
    header, *lines = rows
    column = {number: ", ".join(own) for number, own in members.items()}
    listed: Rows = [[*cells, column.get(cast(int, cells[1]))] for cells in lines]
    return [[*header, pgettext("of a lineup", "Members")], *listed] if members else rows


def general_rows(scoreboard: Scoreboard, names: Names) -> Rows:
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
    rows: list[list[_Cell]] = [[*header, _("Dropped games"), _("Notes")]]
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
    return _with_numbers(rows)


def with_decimal_marks(rows: Rows) -> Rows:
    """Writes fractions in the reader's language, for CSV: Polish Excel would take 3.5 for the third of May."""
    return [[number_format(cell) if isinstance(cell, float) else cell for cell in cells] for cells in rows]


def _with_numbers(rows: list[list[_Cell]]) -> Rows:
    return [[cell if cell is None or isinstance(cell, str) else as_number(cell) for cell in cells] for cells in rows]


def _game_rows(scoreboard: Scoreboard, position: int, names: Names) -> Rows:
    ranking, rules = scoreboard.standings.games[position], scoreboard.state.rules[position]
    notes, deciding = PlaceNotes(scoreboard, Classification(position)), tie_break_rules(scoreboard, position)
    game = scoreboard.record.games[position]

    def values(row: GameRow) -> dict[str, _Cell]:
        found: dict[str, _Cell] = {}
        if scoreboard.has_points(position):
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
    rounds = [] if is_split(game) else _round_headings(range(1, len(game.scored_rounds) + 1))
    who = scoreboard.state.event.player_heading
    rows: list[list[_Cell]] = [[_("Place"), _("Start number"), who, *values(nobody), *rounds, _("Notes")]]
    for number, row in ranking.rows.items():
        by_round = (turn.points for turn in ranking.results.turns[number] if rounds)
        place = scoreboard.place_shown(notes.of, row)
        rows.append([place, number, names[number], *values(row).values(), *by_round, notes.note(row)])
    return _with_numbers(rows)


def _round_headings(numbers: range) -> list[str]:
    return [_("Round %(number)s") % {"number": number} for number in numbers]


def _group_rows(scoreboard: Scoreboard, position: int, names: Names) -> Rows:
    """Each group's ranking, under one another."""
    blocks: list[Rows] = []
    for stage in stage_tables(scoreboard, position, names):
        for table in stage.tables:
            labels = [capfirst(column.label or column.short) for column in table.columns]
            rows: list[list[_Cell]] = [[_("Place"), _("Start number"), table.title, *labels, _("Notes")]]
            for line in table.lines:
                through = pgettext("to the next stage", "through") if line.through else ""
                note = "; ".join(filter(None, [through, line.note]))
                rows.append([line.place, line.player, line.name, *line.values, note])
            blocks.append(_with_numbers(rows))
    return _stacked(blocks)


def _stacked(blocks: Iterable[Rows]) -> Rows:
    """With an empty row between each two."""
    return [row for block in blocks for row in ([], *block)][1:]


def _category_rows(
    scoreboard: Scoreboard, rankings: list[Classification], names: Names, hidden: Collection[int]
) -> Rows:
    """One category's rankings, under each other if every game has one."""
    by_game, who = not scoreboard.standings.has_general, scoreboard.state.event.player_heading
    header: list[_Cell] = [_("Place"), _("Start number"), who, _("Points"), _("Notes")]
    rows = [[_("Game"), *header] if by_game else header]
    for of in rankings:
        game, notes = [] if of.game is None else [scoreboard.state.games[of.game].label], PlaceNotes(scoreboard, of)
        for number, row in scoreboard.standings.rows(of).items():
            if number in hidden:
                rows.append([*game, scoreboard.place_shown(of, row), None, _("name hidden"), None, ""])
            elif number in names:
                points = row.points if scoreboard.has_points(of.game) else None
                rows.append([*game, scoreboard.place_shown(of, row), number, names[number], points, notes.note(row)])
    return _with_numbers(rows)


def _team_rows(scoreboard: Scoreboard, names: Names, hidden: Collection[int]) -> Rows:
    listed = {scoreboard.state.people[number].team for number in names}
    teams = [team for team in scoreboard.standings.teams if team.name in listed]
    rows: list[list[_Cell]] = [
        [_("Place"), pgettext("of players", "Team"), _("Points"), _("Members who count"), _("Notes")]
    ]
    for team, line in zip(teams, ranking_of(scoreboard, TEAMS, names, hidden=hidden).lines, strict=True):
        rows.append([scoreboard.place_shown(TEAMS, team), line.name, team.points, ", ".join(line.members), line.note])
    return _with_numbers(rows)


def _cross_rows(cross: CrossTable, who: str) -> Rows:
    group = cross.group
    headings = cross.headings if cross.is_grid else _round_headings(group.round_numbers)
    rows: list[list[_Cell]] = [[_("Place"), _("Start number"), group.title or who, *headings, _("Points")]]
    for line in cross.lines:
        row = group.rows[int(line.number)]
        place = group.place_shown(row)
        rows.append([place, row.player, line.name, *(cell.text for cell in line.cells), row.points])
    return _with_numbers([*rows, [], [None, None, cross.legend]])


def _finals_rows(finals: Bracket, who: str) -> Rows:
    """A row for each player in each match."""
    *earlier, final = finals.stages
    below = [finals.below] if finals.below else []
    stages = [*earlier, *finals.losers.stages, final, *below] if finals.losers else [*earlier, *below, final]
    rows: list[list[_Cell]] = [[_("Round"), _("Match"), _("Start number"), who, _("Result"), _("Notes")]]
    for name, boxes in stages:
        for index, box in enumerate(boxes, 1):
            for one in (one for one in box.entrants if one.number):
                result = " ".join(filter(None, [one.result, "✓" if one.won else ""]))
                rows.append([capfirst(name), index, int(one.number), one.name, result, box.note])
    return _with_numbers(rows)
