"""“Restore a backup” on the first-run page, with which a spare laptop takes over."""

from pathlib import Path

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.models import Event, Staff
from tournament.refusals import Refused
from tournament.staff.services import find_invitation, invite
from tournament.storage.backups.folders import backups_on_sticks
from tournament.storage.backups.restoring import read_backup, read_uploaded_backup, restore_before_first_account
from tournament.storage.database import uses_sqlite
from tournament.web.forms import attempt, posted


class _RestoreForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("The backup's file"),
        help_text=gettext_lazy("On the stick it is in the turniej-backups folder. The highest number is the newest."),
        required=False,
    )


@login_not_required
def restore_first(request: HttpRequest, token: str) -> HttpResponseBase:
    invitation = find_invitation(token)
    if invitation is None or invitation.staff or not uses_sqlite():
        return render(request, "tournament/staff/link_used.html", status=404)
    # The server takes large uploads only from a browser that has a session.
    request.session["restoring"] = True
    found = [] if settings.HTTPS else backups_on_sticks()
    form = _RestoreForm(posted(request), request.FILES or None)

    def restore_chosen() -> bool:
        if upload := form.cleaned_data["file"]:
            restore_before_first_account(content=read_uploaded_backup(upload.read(), upload.name), name=upload.name)
        elif (file := Path(request.POST.get("found", ""))) in (backup.path for backup in found):
            restore_before_first_account(content=read_backup(file), name=file.name)
        elif "found" in request.POST:
            raise Refused(_("That backup is no longer there. Is the stick plugged in?"))
        else:
            raise Refused(_("Choose a file first."), field="file")
        return True

    if not attempt(form, restore_chosen):
        return render(request, "tournament/staff/restore.html", {"form": form, "found": found, "token": token})
    # It was stored in the database that has just been replaced.
    request.session.flush()
    events = ", ".join(Event.objects.values_list("name", flat=True)) or _("none yet")
    messages.success(request, _("Restored. Events: %(events)s.") % {"events": events})
    if not Staff.objects.exists():
        return redirect(invite(staff=None))
    messages.info(
        request, _("Sign in as before. Then name the stick again under Backups, and let in phones under Screens.")
    )
    return redirect("login")
