"""The upload and the preview, the export that imports again, and a blank list to fill in."""

import base64
from contextlib import suppress
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext
from django.views.decorators.http import require_safe

from registration.importing.columns import IN_ORDER_SHOWN, as_listed
from registration.importing.findings import Cause, Unreadable
from registration.importing.listed import EventFacts
from registration.importing.matching.outcome import Outcome
from registration.importing.matching.services import humans_in_full, import_people, preview_import
from registration.importing.pages.preview import PreviewForm
from registration.importing.pages.sections import rows_shown
from registration.views.door import form_beside_email
from tournament.limits import MAX_FILE_BYTES
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import DECLINED, NOT_SAVED, posted
from tournament.web.spreadsheets import Rows, csv_download, xlsx_download

# The blank list numbers the rows of this many pairs or teams.
BLANK_LINEUPS = 30


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("A file"),
        required=False,
        allow_empty_file=True,
        help_text=gettext_lazy("Excel (xlsx, xls), LibreOffice (ods), CSV or text."),
        widget=forms.FileInput({"accept": ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt"}),
    )
    pasted = forms.CharField(
        label=gettext_lazy("Or pasted text"),
        required=False,
        strip=False,
        help_text=gettext_lazy("Rows from a spreadsheet with their headings, a typed list, or one or several e-mails."),
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocomplete": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        # The preview posts the list back.
        with suppress(KeyError, ValueError):
            return {"content": base64.b64decode(self.data["content"].encode())}
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if not self.errors and bool(file) == bool(pasted.strip()):
            raise forms.ValidationError(_("Either choose a file or paste some text."))
        return {"content": file.read(MAX_FILE_BYTES + 1) if file else pasted.encode()}


@for_door
def import_list(request: StaffRequest, event: Event) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    try:
        if form.is_valid():
            return _preview(request, event, form.cleaned_data["content"])
    except Unreadable as error:
        form.add_error(None, str(error.finding))
    return render(request, "registration/importing/upload.html", {"event": event, "form": form})


def _preview(request: StaffRequest, event: Event, content: bytes) -> HttpResponse:
    form = PreviewForm(content, EventFacts(event), request.POST, request.POST)
    located, letters = form.located, form.located.letters
    to_type_in = partial(render, request, "registration/importing/letters.html", {"event": event, "letters": letters})
    if letters and not located.layout.sheet.rows:
        return to_type_in() if letters[1:] else form_beside_email(request, event, vars(letters[0]))
    alert = str(NOT_SAVED if DECLINED in request.POST else located.obstacle or form.alert)
    try:
        if "confirm" in request.POST and not alert and not form.corrections.open_form:
            seen = _agreed_digest(request, form, content)
            _report(request, import_people(event=event, actor=request.user, seen=seen, **form.to_import))
            return to_type_in() if letters else redirect("people", event.slug)
    except Refused as refusal:
        alert = refusal.message
    try:
        outcome = preview_import(event=event, actor=request.user, **form.to_import)
    except Refused as refusal:
        outcome, alert = Outcome(), refusal.message
    too_few = any(row.cause == Cause.TOO_FEW_GAMES for row in outcome.left_out)
    context = {"event": event, "form": form, "outcome": outcome, "alert": alert, "letters": letters}
    context["offer_exemption"] = request.user.is_organiser and (too_few or form.admit_short)
    return render(request, "registration/importing/preview.html", context | rows_shown(form, outcome))


def _agreed_digest(request: StaffRequest, form: PreviewForm, content: bytes) -> str:
    """What may be saved: what the page showed, as changed by the answers given on it and by nothing else."""
    seen, answered = request.POST.get("confirm", ""), request.POST.get("answered", "")
    if form.answered == answered and seen != Outcome().digest:
        return seen
    shown = PreviewForm(content, form.facts, request.POST, QueryDict(answered))
    now, before = (preview_import(event=request.event, actor=request.user, **one.to_import) for one in (form, shown))
    if before.digest != seen:
        return seen
    if form.reading.questions.keys() - shown.reading.questions.keys():
        raise Refused(_("Your answers raise another question, so nothing is saved yet."))
    if now.failed and not (now.newcomers or now.updates):
        raise Refused(_("No row can be imported yet. See below what each one needs."))
    return now.digest


def _report(request: StaffRequest, outcome: Outcome) -> None:
    added, updated = len(outcome.players), len(outcome.updates)
    if added:
        text = ngettext("%(count)d sign-up was imported.", "%(count)d sign-ups were imported.", added)
        messages.success(request, text % {"count": added})
    if updated:
        text = ngettext("%(count)d person was updated.", "%(count)d people were updated.", updated)
        messages.success(request, text % {"count": updated})
    if not added and not updated:
        messages.success(request, _("Those people are already on the list. Nobody was added twice."))
    if failed := outcome.failed:
        text = ngettext("%(count)d row was not imported.", "%(count)d rows were not imported.", failed)
        messages.warning(request, text % {"count": failed})


@for_door
@require_safe
def template(request: StaffRequest, event: Event) -> FileResponse:
    facts = EventFacts(event)
    header = [str(text) for column in IN_ORDER_SHOWN for text in column.exported(facts, blank=True)]
    places = [[number] for number in range(1, BLANK_LINEUPS + 1) for _place in range(event.most_members)]
    return _download(request, _("blank-list"), [header, *places] if event.members else [header])


@for_door
@require_safe
def export(request: StaffRequest, event: Event) -> FileResponse:
    people = list(humans_in_full(event).filter(erased=False, cancelled=False))
    people.sort(key=lambda person: (person.player.signed_up_at, person.start_number))
    facts = EventFacts(event)
    used = {column: headings for column in IN_ORDER_SHOWN if (headings := column.exported(facts, blank=False))}
    header = [pgettext("column", "No."), *(str(text) for headings in used.values() for text in headings)]
    both = zip(people, map(as_listed, people), strict=True)
    rows: Rows = [[one.number, *(c for column in used for c in column.export(one, listed))] for one, listed in both]
    # A member's own number is only an address, and the lineup's has a column.
    return _download(request, _("sign-ups"), [row[bool(event.members) :] for row in [header, *rows]])


def _download(request: StaffRequest, name: str, rows: Rows) -> FileResponse:
    stem = f"{request.event.slug}-{name}"
    if request.GET.get("format") == "csv":
        return csv_download(f"{stem}.csv", rows)
    return xlsx_download(f"{stem}.xlsx", {_("Sign-ups"): rows})
