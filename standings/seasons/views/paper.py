"""A season on paper and in a workbook."""

from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from standings.models import Season
from standings.publishing.names import is_for_publishing
from standings.publishing.result_files import results_file_name
from standings.seasons.diplomas import for_podiums, for_taking_part
from standings.seasons.rankings import ShownRanking, shown_rankings
from standings.seasons.standings import SeasonStandings, read_season
from standings.seasons.views.common import context_of, of_season
from standings.seasons.words import rules_in_words
from tournament.points import as_number
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.spreadsheets import Rows, xlsx_download


def _read(request: StaffRequest, season: Season) -> SeasonStandings:
    """For publishing, paper holds what the public pages do, and full names by consent."""
    return read_season(season, for_public=is_for_publishing(request))


@for_organiser
@of_season
def printout(request: StaffRequest, season: Season) -> HttpResponseBase:
    standings = _read(request, season)
    context = context_of(standings, on_paper=True) | {"publishing": standings.for_public}
    return render(request, "standings/seasons/printout.html", context)


@for_organiser
@of_season
def workbook(request: StaffRequest, season: Season) -> HttpResponseBase:
    standings = _read(request, season)
    rankings = shown_rankings(standings, on_paper=True)
    # Numbered, so that no category's name can replace another sheet.
    sheets = {f"{number}. {ranking.title}": _rows(standings, ranking) for number, ranking in enumerate(rankings, 1)}
    events = [[one.numeral, one.title, one.details] for one in standings.events]
    sheets[_("Events")] = [["", season.name], *events, [], *(["", rule] for rule in rules_in_words(standings))]
    name = results_file_name(season.slug, final=standings.final, for_publishing=standings.for_public)
    return xlsx_download(f"{name}.xlsx", sheets)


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


@for_organiser
@of_season
def diplomas(request: StaffRequest, season: Season) -> HttpResponseBase:
    standings, everyone = read_season(season, for_public=False), request.GET.get("for") == "everyone"
    context = {
        "season": season,
        "standings": standings,
        # The date, the place and the organiser are those of the last event.
        "event": standings.events[-1].event if standings.events else None,
        "everyone": everyone,
        "diplomas": for_taking_part(standings) if everyone else for_podiums(standings),
    }
    return render(request, "standings/seasons/diplomas.html", context)
