"""The list of people as a table that imports again, and a blank one to fill in."""

from django.http import FileResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from registration.importing.columns import COLUMNS
from registration.importing.matching.services import facts_of
from tournament.models import Event
from tournament.web.access import StaffRequest, for_door
from tournament.web.spreadsheets import Rows, csv_download, xlsx_download


@for_door
@require_safe
def template(request: StaffRequest, event: Event) -> FileResponse:
    facts = facts_of(event)
    return _download(request, _("blank-list"), [[str(text) for column in COLUMNS for text in column.blank(facts)]])


@for_door
@require_safe
def export(request: StaffRequest, event: Event) -> FileResponse:
    people = event.people.filter(erased=False, cancelled=False).order_by("signed_up_at", "number")
    people = people.select_related("team").prefetch_related("seats__game", "consents", "categories")
    facts = facts_of(event)
    used = {column: headings for column in COLUMNS if (headings := column.exported(facts))}
    header = [pgettext("column", "No."), *(str(text) for headings in used.values() for text in headings)]
    rows: Rows = [[person.number, *(cell for column in used for cell in column.export(person))] for person in people]
    return _download(request, _("sign-ups"), [header, *rows])


def _download(request: StaffRequest, name: str, rows: Rows) -> FileResponse:
    stem = f"{request.event.slug}-{name}"
    if request.GET.get("format") == "csv":
        return csv_download(f"{stem}.csv", rows)
    return xlsx_download(f"{stem}.xlsx", {_("Sign-ups"): rows})
