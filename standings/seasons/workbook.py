"""A season's rankings as sheets of a workbook."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from standings.seasons.rankings import ShownRanking, shown_tables
from standings.seasons.reading import Reading
from standings.seasons.words import rules_in_words
from tournament.points import as_number
from tournament.web.spreadsheets import Rows


def sheets(reading: Reading) -> dict[str, Rows]:
    tables = shown_tables(reading, on_paper=True)
    # Numbered, so that no category's name can replace another sheet.
    found = {f"{number}. {table.title}": _rows(reading, table) for number, table in enumerate(tables, 1)}
    events = [[one.numeral, one.title, one.details] for one in reading.events]
    rules = [["", rule] for rule in rules_in_words(reading)]
    return found | {_("Events"): [["", reading.season.name], *events, [], *rules]}


def _rows(reading: Reading, table: ShownRanking) -> Rows:
    """One ranking's sheet. Parts stay numbers, so a last column names those that do not count."""
    if table.by_event:
        labels = [one.numeral for one in reading.counted]
        headings = [f"{one.numeral}. {one.title}" for one in reading.counted]
    else:
        labels = [str(number + 1) for number in range(max(len(line.parts) for line in table.lines))]
        headings = [_("Member %(number)s") % {"number": label} for label in labels]
    who = pgettext("of players", "Team") if table.teams else _("Player")
    rows: list[list[Any]] = [[_("Place"), who, _("Total"), *headings, _("Not counted")]]
    for line in table.lines:
        parts = [*line.parts, *[None] * (len(labels) - len(line.parts))]
        dropped = ", ".join(label for label, part in zip(labels, parts, strict=True) if part and not part.counted)
        values = [as_number(part.value) if part else None for part in parts]
        rows.append([line.place, line.name, as_number(line.total), *values, dropped])
    return rows
