"""The upload and the preview, the export that imports again, and a blank list to fill in."""

from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext
from django.views.decorators.http import require_safe

from registration.forms.signup import DoorForm
from registration.importing.columns import COLUMNS
from registration.importing.findings import Cause, Unreadable
from registration.importing.listed import EventFacts
from registration.importing.matching.outcome import Outcome
from registration.importing.matching.services import facts_of, humans_in_full, import_people, preview_import
from registration.importing.pages.forms import PreviewForm, UploadForm, before_answering, unpack
from registration.importing.pages.preview import preview_context
from registration.importing.phrases import dates
from registration.importing.reading.emails import Letter
from registration.models import Consent
from registration.phones import readable_phone
from tournament.models import Event, Game
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import posted
from tournament.web.spreadsheets import Rows, csv_download, xlsx_download

# The blank list numbers the rows of this many pairs or teams.
BLANK_LINEUPS = 30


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
        form.add_error(None, str(error.finding))
    return render(request, "registration/importing/upload.html", {"event": event, "form": form})


def _preview(request: StaffRequest, event: Event, content: bytes) -> HttpResponse:
    facts = facts_of(event)
    form = PreviewForm(content, request.POST, facts, may_exempt=request.user.is_organiser)
    located, games = form.located, list(event.games_to_join())
    letters = [_filled_in(letter, games, facts) for letter in located.letters]
    if len(letters) == 1 and not located.layout.sheet.rows:
        return _form_for_letter(request, event, letters[0])
    if letters and not located.layout.sheet.rows:
        return render(request, "registration/importing/letters.html", {"event": event, "letters": letters})
    alert = str(located.obstacle) if located.obstacle else form.alert
    try:
        if "confirm" in request.POST and not alert and not form.corrections.open_form:
            seen = _agreed_digest(request, form, content, facts)
            outcome = import_people(event=event, actor=request.user, seen=seen, **form.to_import)
            _report(request, outcome)
            if letters:
                return render(request, "registration/importing/letters.html", {"event": event, "letters": letters})
            return redirect("people", event.slug)
    except Refused as refusal:
        alert = refusal.message
    try:
        outcome = preview_import(event=event, actor=request.user, **form.to_import)
    except Refused as refusal:
        outcome, alert = Outcome(), refusal.message
    too_few = any(row.cause == Cause.TOO_FEW_GAMES for row in outcome.left_out)
    context = {
        "event": event,
        "form": form,
        "outcome": outcome,
        "alert": alert,
        "letters": letters,
        "offer_exemption": request.user.is_organiser and (too_few or form.admit_short),
        **preview_context(form, outcome, facts),
    }
    return render(request, "registration/importing/preview.html", context)


def _agreed_digest(request: StaffRequest, form: PreviewForm, content: bytes, facts: EventFacts) -> str:
    """What may be saved: what the page showed, as changed by the answers given on it and by nothing else."""
    seen = request.POST.get("confirm", "")
    if form.answered == request.POST.get("answered", "") and seen != Outcome().digest:
        return seen
    shown = PreviewForm(content, before_answering(request.POST), facts, may_exempt=request.user.is_organiser)
    now, before = (preview_import(event=request.event, actor=request.user, **one.to_import) for one in (form, shown))
    if before.digest != seen:
        return seen
    if {asked.key for asked in form.reading.questions} - {asked.key for asked in shown.reading.questions}:
        raise Refused(_("Your answers raise another question, so nothing is saved yet."))
    if now.failed and not (now.newcomers or now.updates):
        raise Refused(_("No row can be imported yet. See below what each one needs."))
    return now.digest


def _filled_in(letter: Letter, games: list[Game], facts: EventFacts) -> dict[str, Any]:
    """The fields of the door's form that an e-mail in prose settles."""
    sent = None if "/" in letter.sent else dates.time_of_signup(letter.sent, False, facts.day, facts.zone)
    return {
        "email_text": letter.text,
        "phone": readable_phone(letter.phone),
        "games": [game.pk for game in games if game.name in letter.games],
        "signed_up_at": f"{sent.astimezone(facts.zone):%Y-%m-%dT%H:%M}" if sent else "",
    }


def _form_for_letter(request: StaffRequest, event: Event, filled_in: dict[str, Any]) -> HttpResponse:
    initial = filled_in | {"how": Consent.How.EMAIL, "check_in": False}
    form = DoorForm(None, event, initial, may_exempt=request.user.is_organiser)
    return render(request, "registration/new_person.html", {"event": event, "form": form})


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
    if outcome.consents_kept:
        messages.warning(request, outcome.consents_kept)


@for_door
@require_safe
def template(request: StaffRequest, event: Event) -> FileResponse:
    facts = facts_of(event)
    header = [str(text) for column in COLUMNS for text in column.blank(facts)]
    places = [[number] for number in range(1, BLANK_LINEUPS + 1) for _place in range(event.most_members)]
    return _download(request, _("blank-list"), [header, *places] if event.members else [header])


@for_door
@require_safe
def export(request: StaffRequest, event: Event) -> FileResponse:
    people = list(humans_in_full(event).filter(erased=False, cancelled=False))
    people.sort(key=lambda person: (person.player.signed_up_at, person.start_number))
    facts = facts_of(event)
    used = {column: headings for column in COLUMNS if (headings := column.exported(facts))}
    header = [pgettext("column", "No."), *(str(text) for headings in used.values() for text in headings)]
    rows: Rows = [[person.number, *(cell for column in used for cell in column.export(person))] for person in people]
    # A member's own number is only an address, and the lineup's has a column.
    return _download(request, _("sign-ups"), [row[bool(event.members) :] for row in [header, *rows]])


def _download(request: StaffRequest, name: str, rows: Rows) -> FileResponse:
    stem = f"{request.event.slug}-{name}"
    if request.GET.get("format") == "csv":
        return csv_download(f"{stem}.csv", rows)
    return xlsx_download(f"{stem}.xlsx", {_("Sign-ups"): rows})
