from contextlib import suppress
from io import BytesIO
from pathlib import Path

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from tournament.storage.backups.automatic import catch_up, scrub_deleted_events
from tournament.storage.backups.deleted_events import deleted_events
from tournament.storage.backups.folders import backups_folder, list_backups
from tournament.storage.backups.second_folder import choose_second_folder, other_computers_backups
from tournament.storage.backups.snapshots import take_snapshot
from tournament.storage.backups.state import BackupState, read_state
from tournament.storage.database import database_file, uses_sqlite
from tournament.storage.failures import Cause
from tournament.terminal.launcher import command_on_this_data
from tournament.web.access import StaffRequest, for_organiser, for_staff
from tournament.web.forms import attempt, posted

REASONS = {
    "change": gettext_lazy("after a change"),
    "purge": gettext_lazy("in place of those that held a deleted event"),
    "round": gettext_lazy("after a round"),
    "migration": gettext_lazy("before an update of turniej"),
    "update": gettext_lazy("when a new version of turniej first started"),
    "restore": gettext_lazy("before a backup was restored"),
    "delete": gettext_lazy("before an event was deleted"),
    "erasure": gettext_lazy("after personal data was erased"),
    "manual": gettext_lazy("on request"),
    "retry": gettext_lazy("in place of one that failed"),
}


class SecondFolderForm(forms.Form):
    folder = forms.CharField(
        label=gettext_lazy("Folder on the computer that runs turniej"),
        help_text=gettext_lazy("For example E:\\ on Windows, or /Volumes/USB on a Mac. Blank means no second folder."),
        required=False,
        max_length=500,
    )


def warning_line(state: BackupState) -> str:
    cause = state.vacuum_failure or state.failure
    if cause and (state.erased_in_database or state.erased_in_backups):
        return _("Erased data is still on the disk.") + f" {cause.label}"
    if state.failure:
        return _("The last backup failed.") + f" {state.failure.label}"
    if state.second_failure and state.erased_in_second:
        return _("Erased data is still in the second backup folder.") + f" {state.second_failure.label}"
    if state.second_failure:
        return _("The second folder did not get the last backup.") + f" {state.second_failure.label}"
    return ""


def confirm_or_warn(request: StaffRequest, confirmation: str) -> None:
    """For a view that has just made or scrubbed backups, and must not claim more than was done."""
    if warning := warning_line(read_state()):
        messages.warning(request, warning)
    else:
        messages.success(request, confirmation)


@for_organiser
def backups(request: StaffRequest) -> HttpResponseBase:
    state = read_state()
    if not uses_sqlite():
        return render(request, "tournament/storage/backups_on_postgresql.html", {"warning": warning_line(state)})
    second = Path(state.second_folder) if state.second_folder else None
    form = SecondFolderForm(posted(request), initial={"folder": second and second.parent})
    if former := attempt(form, lambda: choose_second_folder(**form.cleaned_data)):
        text = _(
            "Backups remain in %(folder)s. After data is erased, they are removed as soon as that disk is plugged in."
        )
        messages.warning(request, text % {"folder": former})
    if form.is_valid():
        if form.cleaned_data["folder"]:
            catch_up("manual")
        messages.success(request, _("Saved."))
        return redirect("backups")
    context = {
        "form": form,
        "warning": warning_line(state),
        "backups": [(backup, REASONS.get(backup.reason, "")) for backup in list_backups(backups_folder())],
        "folder": backups_folder(),
        "second": second,
        "second_is_missing": state.second_failure == Cause.MISSING,
        "strangers": second and other_computers_backups(second),
        "restore_command": command_on_this_data("restore", backups_folder()),
        "deleted_events": deleted_events(),
    }
    return render(request, "tournament/storage/backups.html", context)


@for_organiser
@require_POST
def back_up_now(request: StaffRequest) -> HttpResponseBase:
    catch_up("manual")
    confirm_or_warn(request, _("The backup is made.") if uses_sqlite() else "")
    return redirect("backups")


@for_organiser
@require_POST
def remove_deleted_event(request: StaffRequest) -> HttpResponseBase:
    """Only the one whose button was pressed: another may have been deleted since the page was shown."""
    keys = [event.key for event in deleted_events() if event.key == request.POST.get("event")]
    scrub_deleted_events(keys, at_once=True)
    confirm_or_warn(request, _("The backups that held this event are removed."))
    return redirect("backups")


@for_organiser
@require_safe
def download_fresh(request: StaffRequest) -> HttpResponseBase:
    if not uses_sqlite():
        return redirect("backups")
    return _attachment(take_snapshot(database_file()), f"turniej-{timezone.localtime():%Y-%m-%d-%H%M}.sqlite3")


@for_organiser
@require_safe
def download(request: StaffRequest, number: int) -> HttpResponseBase:
    for backup in list_backups(backups_folder()):
        if backup.number == number:
            with suppress(FileNotFoundError):
                return _attachment(backup.path.read_bytes(), backup.path.name)
    messages.error(request, _("That backup has been replaced by a newer one."))
    return redirect("backups")


def _attachment(content: bytes, name: str) -> FileResponse:
    return FileResponse(BytesIO(content), as_attachment=True, filename=name, content_type="application/vnd.sqlite3")


@for_staff
@require_safe
def backup_warning(request: StaffRequest) -> HttpResponseBase:
    line = warning_line(read_state())
    shown = line and format_html('<p class="alert alert-warning py-1 px-3 mb-2" role="alert">{}</p>', line)
    return HttpResponse(format_html('<div id="backup-warning" data-live>{}</div>', shown))
