"""Paper and files for the end of the evening."""

from django.http import HttpResponse
from django.shortcuts import render

from standings.evening import read_evening
from standings.paper.diplomas import Diploma, for_taking_part, for_winners
from standings.paper.names import names_in_results
from standings.paper.protocol import decisions, settings_in_force
from standings.paper.result_files import all_sheets, file_name, general_rows
from standings.tables import all_tables, tie_in_words
from tournament.access import StaffRequest, for_organiser
from tournament.models import Event
from tournament.spreadsheets import csv_download, xlsx_download


def _for_publishing(request: StaffRequest) -> bool:
    return request.GET.get("for") == "publishing"


@for_organiser
def protocol(request: StaffRequest, event: Event) -> HttpResponse:
    evening, publishing = read_evening(event), _for_publishing(request)
    standings, games = evening.standings, evening.play.games
    names = names_in_results(evening, for_publishing=publishing)
    tables = all_tables(evening, names)
    context = {
        "event": event,
        "publishing": publishing,
        "final": standings.final,
        "unfinished": [game.label for game, table in zip(games, standings.games, strict=True) if not table.finished],
        "needed": [tie_in_words(evening, tie, names) for tie in standings.dice_needed],
        "games": games,
        "people": len(names),
        "matches": len(evening.play.matches) - len(evening.play.open_matches),
        "podium": [(row, names[row.player]) for row in standings.podium if standings.final],
        "winners": [
            (game, names[table.winner]) for game, table in zip(games, standings.games, strict=True) if table.winner
        ],
        "tables": tables,
        "throws": [(table.title, line) for table in tables for line in table.throws],
        "settings": settings_in_force(event),
        "decisions": decisions(evening, names),
    }
    return render(request, "paper/protocol.html", context)


@for_organiser
def diplomas(request: StaffRequest, event: Event) -> HttpResponse:
    evening = read_evening(event)
    match kind := request.GET.get("for"):
        case "everyone":
            sheets = for_taking_part(evening)
        case "blank":
            sheets = [Diploma()]
        case _:
            kind, sheets = "winners", for_winners(evening)
    context = {"event": event, "kind": kind, "diplomas": sheets, "final": evening.standings.final}
    return render(request, "paper/diplomas.html", context)


@for_organiser
def results_xlsx(request: StaffRequest, event: Event) -> HttpResponse:
    evening, publishing = read_evening(event), _for_publishing(request)
    sheets = all_sheets(evening, names_in_results(evening, for_publishing=publishing))
    return xlsx_download(f"{file_name(evening, for_publishing=publishing)}.xlsx", sheets)


@for_organiser
def results_csv(request: StaffRequest, event: Event) -> HttpResponse:
    evening, publishing = read_evening(event), _for_publishing(request)
    rows = general_rows(evening, names_in_results(evening, for_publishing=publishing))
    return csv_download(f"{file_name(evening, for_publishing=publishing)}.csv", rows)
