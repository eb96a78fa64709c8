from django.http import FileResponse

from standings.publishing.names import is_for_publishing, names_and_hidden, names_in_results
from standings.publishing.result_files import all_sheets, file_name, general_rows, with_decimal_marks
from standings.scoreboard import read_scoreboard
from tournament.models import Event
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.spreadsheets import csv_download, xlsx_download


@for_organiser
def results_xlsx(request: StaffRequest, event: Event) -> FileResponse:
    scoreboard, publishing = read_scoreboard(event), is_for_publishing(request)
    sheets = all_sheets(scoreboard, *names_and_hidden(scoreboard, publishing))
    return xlsx_download(f"{file_name(scoreboard, for_publishing=publishing)}.xlsx", sheets)


@for_organiser
def results_csv(request: StaffRequest, event: Event) -> FileResponse:
    scoreboard, publishing = read_scoreboard(event), is_for_publishing(request)
    rows = general_rows(scoreboard, names_in_results(scoreboard, for_publishing=publishing))
    return csv_download(f"{file_name(scoreboard, for_publishing=publishing)}.csv", with_decimal_marks(rows))
