from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from registration.forms.signup import DoorForm
from registration.importing.entries import Setting
from registration.importing.findings import Cause, Unreadable
from registration.importing.matching.fates import Plan
from registration.importing.matching.services import import_entries, plan_import, setting_of
from registration.importing.pages.export import blank_list, people_list
from registration.importing.pages.forms import PreviewForm, UploadForm, unpack
from registration.importing.pages.preview import preview_context
from registration.importing.pages.words import consents_kept, explain
from registration.importing.phrases import dates
from registration.importing.reading.emails import Letter
from registration.models import Consent
from registration.phones import readable_phone
from tournament.models import Event, Game
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import posted
from tournament.web.spreadsheets import Rows, csv_download, xlsx_download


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
    return render(request, "registration/importing/upload.html", {"event": event, "form": form})


def _preview(request: StaffRequest, event: Event, content: bytes) -> HttpResponse:
    setting = setting_of(event)
    form = PreviewForm(content, request.POST, setting, may_exempt=request.user.is_organiser)
    located, games = form.located, list(event.games_to_join())
    letters = [_filled_in(letter, games, setting) for letter in located.letters]
    if letters and not located.sheet.rows:
        if letters[1:]:
            return render(request, "registration/importing/letters.html", {"event": event, "letters": letters})
        return _form_for_letter(request, event, letters[0])
    details: dict[str, Any] = {"entries": form.reading.entries, "admit_short": form.admit_short, "key": form.key}
    alert = explain(located.obstacle) if located.obstacle else form.alert
    try:
        if "confirm" in request.POST and not alert and not form.corrections.open_form:
            plan = import_entries(event=event, actor=request.user, seen=request.POST.get("confirm", ""), **details)
            _report(request, plan)
            if letters:
                return render(request, "registration/importing/letters.html", {"event": event, "letters": letters})
            return redirect("people", event.slug)
    except Refused as refusal:
        alert = refusal.message
    try:
        plan = plan_import(event=event, actor=request.user, **details)
    except Refused as refusal:
        plan, alert = Plan(), refusal.message
    too_few = any(row.problems[0].cause == Cause.TOO_FEW_GAMES for row in plan.left_out)
    context = {
        "event": event,
        "form": form,
        "plan": plan,
        "alert": alert,
        "letters": letters,
        "offer_exemption": request.user.is_organiser and (too_few or form.admit_short),
        **preview_context(form, plan, setting),
    }
    return render(request, "registration/importing/preview.html", context)


def _filled_in(letter: Letter, games: list[Game], setting: Setting) -> dict[str, Any]:
    """The fields of the door's form that an e-mail in prose settles."""
    sent = dates.read_recent_moment(letter.sent, month_first=False, today=setting.day)
    if sent and ("/" in letter.sent or not dates.is_of_this_century(sent)):
        sent = None
    return {
        "email_text": letter.text,
        "phone": readable_phone(letter.phone),
        "games": [game.pk for game in games if game.name in letter.games],
        "signed_up_at": f"{sent.astimezone(setting.zone) if sent.tzinfo else sent:%Y-%m-%dT%H:%M}" if sent else "",
    }


def _form_for_letter(request: StaffRequest, event: Event, filled_in: dict[str, Any]) -> HttpResponse:
    initial = filled_in | {"how": Consent.How.EMAIL, "check_in": False}
    form = DoorForm(None, event, initial, may_exempt=request.user.is_organiser)
    return render(request, "registration/new_person.html", {"event": event, "form": form})


def _report(request: StaffRequest, plan: Plan) -> None:
    added, updated = len(plan.newcomers), len(plan.updates)
    if added:
        text = ngettext("%(count)d sign-up was imported.", "%(count)d sign-ups were imported.", added)
        messages.success(request, text % {"count": added})
    if updated:
        text = ngettext("%(count)d person was updated.", "%(count)d people were updated.", updated)
        messages.success(request, text % {"count": updated})
    if not added and not updated:
        messages.success(request, _("Those people are already on the list. Nobody was added twice."))
    if failed := sum(not (row.is_known or row.is_settled) for row in plan.left_out):
        text = ngettext("%(count)d row was not imported.", "%(count)d rows were not imported.", failed)
        messages.warning(request, text % {"count": failed})
    if plan.consents_kept:
        messages.warning(request, consents_kept(plan.consents_kept))


@for_door
@require_safe
def template(request: StaffRequest, event: Event) -> FileResponse:
    return _download(request, _("blank-list"), blank_list(event))


@for_door
@require_safe
def export(request: StaffRequest, event: Event) -> FileResponse:
    return _download(request, _("sign-ups"), people_list(event))


def _download(request: StaffRequest, name: str, rows: Rows) -> FileResponse:
    stem = f"{request.event.slug}-{name}"
    if request.GET.get("format") == "csv":
        return csv_download(f"{stem}.csv", rows)
    return xlsx_download(f"{stem}.xlsx", {_("Sign-ups"): rows})
