"""The settings pages for the wording and the rulebook, and the rulebook's public address."""

from io import BytesIO

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from registration.models import EarlierRulebook, Rulebook, RulebookVersion, Wording
from registration.terms.forms import RulebookForm, WordingForm
from registration.terms.services import accepted_versions, edit_wordings, remove_rulebook, save_rulebook
from registration.terms.wording import about_controller, editable_wordings, fill_in, placeholders_to_read
from tournament.models import Event
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import posted, saved


@for_organiser
def rulebook_settings(request: StaffRequest, event: Event) -> HttpResponseBase:
    if "remove" in request.POST:
        remove_rulebook(event=event, actor=request.user)
        messages.success(request, _("The rulebook is removed."))
        return redirect(request.path)
    form = RulebookForm(posted(request), request.FILES or None)
    if saved(request, form, lambda: save_rulebook(event=event, actor=request.user, **form.rulebook())):
        return redirect(request.path)
    context = {"form": form, "earlier": accepted_versions(event)}
    return render(request, "registration/terms/rulebook.html", context)


@for_organiser
def earlier_rulebook(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    return _opened(get_object_or_404(EarlierRulebook, event=event, pk=pk))


@login_not_required
@require_safe
def rulebook(request: HttpRequest, slug: str) -> HttpResponseBase:
    """Serves the rulebook to anyone, even with the public pages off: whoever accepted it may read it."""
    return _opened(get_object_or_404(Rulebook, event__slug=slug))


def _opened(found: RulebookVersion) -> HttpResponseBase:
    if found.link:
        return redirect(found.link)
    return FileResponse(
        BytesIO(found.pdf), as_attachment=True, filename=found.file_name, content_type="application/pdf"
    )


@for_organiser
def wording(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = WordingForm(posted(request), event)
    if saved(request, form, lambda: edit_wordings(event=event, actor=request.user, texts=form.texts())):
        return redirect(request.path)
    context = {
        "form": form,
        "placeholders": {placeholder: fill_in(event, placeholder) for placeholder in placeholders_to_read().values()},
        "notice": fill_in(event, editable_wordings(event)[Wording.NOTICE]),
        "no_controller": about_controller(event),
    }
    return render(request, "registration/terms/wording.html", context)
