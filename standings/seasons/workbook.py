"""A season's rankings as sheets of a workbook."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from standings.seasons.rankings import ShownRanking, shown_rankings
from standings.seasons.standings import SeasonStandings
from standings.seasons.words import rules_in_words
from tournament.points import as_number
from tournament.web.spreadsheets import Rows


def sheets(standings: SeasonStandings) -> dict[str, Rows]:
    rankings = shown_rankings(standings, on_paper=True)
    # Numbered, so that no category's name can replace another sheet.
    found = {f"{number}. {ranking.title}": _rows(standings, ranking) for number, ranking in enumerate(rankings, 1)}
    events = [[one.numeral, one.title, one.details] for one in standings.events]
    rules = [["", rule] for rule in rules_in_words(standings)]
    return found | {_("Events"): [["", standings.season.name], *events, [], *rules]}


def _rows(standings: SeasonStandings, ranking: ShownRanking) -> Rows:
    """One ranking's sheet. Parts stay numbers, so a last column names those that do not count."""
    if ranking.by_event:
        labels = [one.numeral for one in standings.counted]
        headings = [f"{one.numeral}. {one.title}" for one in standings.counted]
    else:
        labels = [str(number + 1) for number in range(max(len(line.parts) for line in ranking.lines))]
        headings = [_("Member %(number)s") % {"number": label} for label in labels]
    who = pgettext("of players", "Team") if ranking.teams else _("Player")
    rows: list[list[Any]] = [[_("Place"), who, _("Total"), *headings, _("Not counted")]]
    for line in ranking.lines:
        parts = [*line.parts, *[None] * (len(labels) - len(line.parts))]
        dropped = ", ".join(label for label, part in zip(labels, parts, strict=True) if part and not part.counted)
        values = [as_number(part.value) if part else None for part in parts]
        rows.append([line.place, line.name, as_number(line.total), *values, dropped])
    return rows
