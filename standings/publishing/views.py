"""Downloading the results."""

from django.http import FileResponse

from standings.publishing.names import is_for_publishing, names_and_hidden
from standings.publishing.result_files import all_sheets, general_rows, results_file_name, with_decimal_marks
from standings.scoreboard import read_scoreboard
from tournament.models import Event
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.spreadsheets import csv_download, xlsx_download


@for_organiser
def results_xlsx(request: StaffRequest, event: Event) -> FileResponse:
    scoreboard, publishing = read_scoreboard(event), is_for_publishing(request)
    sheets = all_sheets(scoreboard, *names_and_hidden(scoreboard, for_publishing=publishing))
    name = results_file_name(event.slug, final=scoreboard.standings.final, for_publishing=publishing)
    return xlsx_download(f"{name}.xlsx", sheets)


@for_organiser
def results_csv(request: StaffRequest, event: Event) -> FileResponse:
    scoreboard, publishing = read_scoreboard(event), is_for_publishing(request)
    names, _hidden = names_and_hidden(scoreboard, for_publishing=publishing)
    name = results_file_name(event.slug, final=scoreboard.standings.final, for_publishing=publishing)
    return csv_download(f"{name}.csv", with_decimal_marks(general_rows(scoreboard, names)))
