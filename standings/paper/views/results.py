"""Paper and files for the end of the evening."""

from django.http import FileResponse, HttpResponse
from django.shortcuts import render

from games.formats import format_of
from standings.ceremony import ceremony_of
from standings.evening import Evening, read_evening
from standings.paper.diplomas import Diploma, for_taking_part, for_winners
from standings.paper.names import hidden_in_results, names_in_results
from standings.paper.protocol import decisions, podiums, sections, settings_in_force, throws_needed
from standings.paper.result_files import all_sheets, file_name, general_rows, with_decimal_marks
from tournament.access import StaffRequest, for_organiser
from tournament.models import Event
from tournament.record import FORMAT
from tournament.spreadsheets import csv_download, xlsx_download


def _for_publishing(request: StaffRequest) -> bool:
    return request.GET.get("for") == "publishing"


def _named(evening: Evening, publishing: bool) -> tuple[dict[int, str], set[int]]:
    return names_in_results(evening, for_publishing=publishing), hidden_in_results(evening, for_publishing=publishing)


@for_organiser
def protocol(request: StaffRequest, event: Event) -> HttpResponse:
    evening, publishing = read_evening(event), _for_publishing(request)
    standings, games = evening.standings, evening.play.games
    names, hidden = _named(evening, publishing)
    # The original evening's tables say enough, and its protocol stays short unless more is asked for.
    crossed = request.GET.get("cross", "no" if evening.record.format == FORMAT else "yes") == "yes"
    parts = sections(evening, names, hidden, with_cross_tables=crossed)
    titles = zip(games, standings.games, strict=True) if standings.has_general else ()
    context = {
        "event": event,
        "publishing": publishing,
        "crossed": crossed,
        "held_back": ceremony_of(evening).holds_back,
        "final": standings.final,
        "unfinished": [game.label for game, table in zip(games, standings.games, strict=True) if not table.finished],
        "needed": throws_needed(evening, names, hidden),
        "games": games,
        "has_rounds": any(game.rounds for game in evening.record.games),
        "draws_pairs": any(format_of(rules).has_set_rounds and not rules.at_tables for rules in evening.play.rules),
        "people": len(names),
        "matches": len(evening.play.matches) - len(evening.play.open_matches),
        "podiums": podiums(evening, names, hidden),
        "winners": [(game, names[table.winner]) for game, table in titles if table.winner],
        "sections": parts,
        "throws": [(p.table.title, line) for p in parts for line in p.table.throws if line.counts or not publishing],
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
def results_xlsx(request: StaffRequest, event: Event) -> FileResponse:
    evening, publishing = read_evening(event), _for_publishing(request)
    sheets = all_sheets(evening, *_named(evening, publishing))
    return xlsx_download(f"{file_name(evening, for_publishing=publishing)}.xlsx", sheets)


@for_organiser
def results_csv(request: StaffRequest, event: Event) -> FileResponse:
    evening, publishing = read_evening(event), _for_publishing(request)
    rows = general_rows(evening, names_in_results(evening, for_publishing=publishing))
    return csv_download(f"{file_name(evening, for_publishing=publishing)}.csv", with_decimal_marks(rows))
