from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from registration.importing.export import blank_list, people_list
from registration.importing.findings import Cause, Unreadable
from registration.importing.forms import PreviewForm, UploadForm, unpack
from registration.importing.plan import Plan, import_entries, plan_import, setting_of
from registration.importing.words import explain, skipped_rows
from registration.models import Consent
from tournament.access import StaffRequest, for_door
from tournament.forms.base import posted
from tournament.models import Event
from tournament.refusals import Refused
from tournament.spreadsheets import Rows, csv_download, xlsx_download


@for_door
def import_list(request: StaffRequest, event: Event) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    try:
        if "content" in request.POST:
            return _preview(request, event, unpack(request.POST.get("content", "")))
        if form.is_valid():
            return _preview(request, event, form.cleaned_data["content"])
    except Unreadable as error:
        form.errors.clear()
        form.add_error(None, explain(error.finding))
    return render(request, "registration/import.html", {"event": event, "form": form})


def _preview(request: StaffRequest, event: Event, content: bytes) -> HttpResponse:
    form = PreviewForm(content, request.POST, setting_of(event), may_exempt=request.user.is_organiser)
    details: dict[str, Any] = {"actor": request.user, "entries": form.reading.entries, "admit_short": form.admit_short}
    alert = explain(form.located.obstacle) if form.located.obstacle else form.alert
    try:
        if "confirm" in request.POST and not alert:
            _report(request, import_entries(event=event, seen=request.POST.get("confirm", ""), **details))
            return redirect("people", event.slug)
    except Refused as refusal:
        alert = refusal.message
    try:
        plan = plan_import(event=event, **details)
    except Refused as refusal:
        plan, alert = Plan(), refusal.message
    too_few = any(row.problems[0].cause == Cause.TOO_FEW_GAMES for row in plan.left_out)
    context = {
        "event": event,
        "form": form,
        "plan": plan,
        "alert": alert,
        "offer_exemption": request.user.is_organiser and (too_few or form.admit_short),
        "newcomers": [
            (row, [Consent.Kind(kind).label for kind in row.signup.consents], explain(*row.remarks))
            for row in plan.newcomers
        ],
        "problems": [(row.entry, explain(*row.problems)) for row in plan.left_out if not row.is_known],
        "known": [(row.entry, explain(*row.problems)) for row in plan.left_out if row.is_known],
        "skipped": skipped_rows(form.reading.skipped),
    }
    return render(request, "registration/import_preview.html", context)


def _report(request: StaffRequest, plan: Plan) -> None:
    added, failed = len(plan.newcomers), sum(not row.is_known for row in plan.left_out)
    if added:
        text = ngettext("%(count)d sign-up was imported.", "%(count)d sign-ups were imported.", added)
        messages.success(request, text % {"count": added})
    else:
        messages.success(request, _("Those people are already on the list. Nobody was added twice."))
    if failed:
        text = ngettext("%(count)d row was not imported.", "%(count)d rows were not imported.", failed)
        messages.warning(request, text % {"count": failed})


@for_door
@require_safe
def template(request: StaffRequest, event: Event) -> HttpResponse:
    return _download(request, _("blank-list"), blank_list(event))


@for_door
@require_safe
def export(request: StaffRequest, event: Event) -> HttpResponse:
    return _download(request, _("sign-ups"), people_list(event))


def _download(request: StaffRequest, name: str, rows: Rows) -> HttpResponse:
    stem = f"{request.event.slug}-{name}"
    if request.GET.get("format") == "csv":
        return csv_download(f"{stem}.csv", rows)
    return xlsx_download(f"{stem}.xlsx", {_("Sign-ups"): rows})
