"""A season on paper and in a workbook."""

from django.http import HttpResponseBase
from django.shortcuts import render

from standings.models import Season
from standings.publishing.result_files import results_file_name
from standings.seasons.diplomas import for_podiums, for_taking_part
from standings.seasons.display import ShownRanking, rules_in_words, shown_tables
from standings.seasons.names import names_for_public, names_for_staff
from standings.seasons.players import open_proposals
from standings.seasons.reading import Reading, read_season
from standings.seasons.views.access import of_season
from standings.seasons.workbook import sheets
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.spreadsheets import xlsx_download


def _read(request: StaffRequest, season: Season) -> tuple[bool, Reading, list[ShownRanking]]:
    """Reads the season for paper. For publishing it holds what the public pages do, and full names by consent."""
    publishing = request.GET.get("for") == "publishing"
    reading = read_season(season, for_public=publishing)
    names = names_for_public(reading, on_paper=True) if publishing else names_for_staff(reading)
    return publishing, reading, shown_tables(reading, names)


@for_organiser
@of_season
def printout(request: StaffRequest, season: Season) -> HttpResponseBase:
    publishing, reading, tables = _read(request, season)
    context = {
        "season": season,
        "reading": reading,
        "tables": tables,
        "rules": rules_in_words(reading),
        "publishing": publishing,
        "to_confirm": len(open_proposals(season, reading.players)),
    }
    return render(request, "standings/seasons/printout.html", context)


@for_organiser
@of_season
def workbook(request: StaffRequest, season: Season) -> HttpResponseBase:
    publishing, reading, tables = _read(request, season)
    name = results_file_name(season.slug, final=reading.final, for_publishing=publishing)
    return xlsx_download(f"{name}.xlsx", sheets(reading, tables))


@for_organiser
@of_season
def diplomas(request: StaffRequest, season: Season) -> HttpResponseBase:
    reading, everyone = read_season(season, for_public=False), request.GET.get("for") == "everyone"
    context = {
        "season": season,
        "reading": reading,
        # The date, the place and the organiser are those of the last event.
        "event": reading.events[-1].event if reading.events else None,
        "everyone": everyone,
        "diplomas": for_taking_part(reading) if everyone else for_podiums(reading),
        "to_confirm": len(open_proposals(season, reading.players)),
    }
    return render(request, "standings/seasons/diplomas.html", context)
