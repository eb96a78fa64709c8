"""The organiser's own rulebook: setting it, and opening it."""

from io import BytesIO

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from registration.forms.rulebook import RulebookForm
from registration.models import Rulebook
from registration.services.rulebook import remove_rulebook, save_rulebook
from tournament.models import Event
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import attempt, posted


@for_organiser
def rulebook_settings(request: StaffRequest, event: Event) -> HttpResponseBase:
    if "remove" in request.POST:
        remove_rulebook(event=event, actor=request.user)
        messages.success(request, _("The rulebook is removed."))
        return redirect(request.path)
    form = RulebookForm(posted(request), request.FILES or None)
    attempt(form, lambda: save_rulebook(event=event, actor=request.user, **form.rulebook()))
    if form.is_valid():
        messages.success(request, _("Saved."))
        return redirect(request.path)
    return render(request, "registration/rulebook.html", {"form": form, "event": event})


@login_not_required
@never_cache
@require_safe
def rulebook(request: HttpRequest, slug: str) -> HttpResponseBase:
    """Serves the rulebook to anyone, even with the public pages off: whoever accepted it may read it."""
    found = get_object_or_404(Rulebook, event__slug=slug)
    if found.link:
        return redirect(found.link)
    return FileResponse(
        BytesIO(found.pdf), as_attachment=True, filename=found.file_name, content_type="application/pdf"
    )
