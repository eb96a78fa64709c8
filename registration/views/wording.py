from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from registration.forms.consents import WordingForm
from registration.models import Wording
from registration.services.consents import edit_wordings
from registration.wording import about_controller, editable_wordings, fill_in, placeholders_to_read
from tournament.models import Event
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import attempt, posted


@for_organiser
def wording(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = WordingForm(posted(request), event)
    attempt(form, lambda: edit_wordings(event=event, actor=request.user, texts=form.texts()))
    if form.is_valid():
        messages.success(request, _("Saved."))
        return redirect(request.path)
    context = {
        "form": form,
        "placeholders": {placeholder: fill_in(event, placeholder) for placeholder in placeholders_to_read().values()},
        "notice": fill_in(event, editable_wordings(event)[Wording.NOTICE]),
        "no_controller": about_controller(event),
    }
    return render(request, "registration/wording.html", context)
