"""A season on paper and in a workbook."""

from django.http import HttpResponseBase
from django.shortcuts import render

from standings.models import Season
from standings.publishing.result_files import results_file_name
from standings.seasons.diplomas import for_podiums, for_taking_part
from standings.seasons.standings import SeasonStandings, read_season
from standings.seasons.views.common import context_of, of_season
from standings.seasons.workbook import sheets
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.spreadsheets import xlsx_download


def _read(request: StaffRequest, season: Season) -> SeasonStandings:
    """For publishing, paper holds what the public pages do, and full names by consent."""
    return read_season(season, for_public=request.GET.get("for") == "publishing")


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
    name = results_file_name(season.slug, final=standings.final, for_publishing=standings.for_public)
    return xlsx_download(f"{name}.xlsx", sheets(standings))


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
